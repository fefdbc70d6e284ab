<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>$id</id>
  <name>LuckyQt</name>
  <summary>Slot machines and bingo for play money</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>The LuckyQt contributors</developer_name>
  <!-- The validator asks for a home page. The project has none, so this is a reserved name. -->
  <url type="homepage">https://luckyqt.example/</url>
  <description>
    <p>
      LuckyQt is a desktop slot machine for play money. In its Studio you can make your own,
      see its exact odds, tune it to the return that you want and share it as one file.
    </p>
    <p>It also hosts bingo on a local network, for players with a phone, a computer or a paper card.</p>
  </description>
  <launchable type="desktop-id">luckyqt.desktop</launchable>
  <provides>
    <binary>luckyqt</binary>
    <binary>luckyqt-gui</binary>
    <mediatype>application/x-luckyqt</mediatype>
  </provides>
  <content_rating type="oars-1.1">
    <content_attribute id="money-gambling">moderate</content_attribute>
  </content_rating>
  <releases>
    <release version="$version" date="$date"/>
  </releases>
</component>
