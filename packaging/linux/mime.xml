<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-luckyqt">
    <comment>LuckyQt machine</comment>
    <comment xml:lang="de">LuckyQt-Automat</comment>
    <comment xml:lang="es">Máquina de LuckyQt</comment>
    <sub-class-of type="application/zip"/>
    <icon name="luckyqt"/>
    <glob pattern="*.luckyqt"/>
  </mime-type>
</mime-info>
