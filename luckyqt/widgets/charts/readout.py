"""The values at one place on a chart, in a box beside it."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from luckyqt.language import tr
from luckyqt.reports.plot import Hue, Plot, Series
from luckyqt.widgets import painting
from luckyqt.widgets.charts.drawing import Drawing
from luckyqt.widgets.painting import Align


class Spot(NamedTuple):
    place: int
    """Among the plot's `xs`."""
    thread: int | None = None
    """The series that is picked out of many, if any."""
    panel: int = 0


def spot_near(drawing: Drawing, pointer: QPointF) -> Spot | None:
    plot, em = drawing.plot, drawing.em
    for panel, frame in enumerate(drawing.frames if plot.series else ()):
        if painting.inset(frame, -em).contains(pointer):
            across = (pointer.x() - frame.left()) / frame.width()
            up = (frame.bottom() - pointer.y()) / frame.height()
            place = int(abs(plot.across - across).argmin())
            gaps = {
                n: abs(plot.y.share(series.values[place]) - up) * frame.height()
                for n, series in enumerate(plot.series)
                if series.look == "thread" and series.panel == panel and place < len(series.values)
            }
            near = [n for n, gap in gaps.items() if gap < 2 * em]
            return Spot(place, min(near, key=gaps.__getitem__, default=None), panel)
    return None


def readout_text(plot: Plot, spot: Spot) -> str:
    lines = [_pair(plot.full_name(series), reading) for series, reading in _rows(plot, spot)]
    return "\n".join([_heading(plot, spot), *lines])


def paint_readout(painter: QPainter, drawing: Drawing, spot: Spot) -> None:
    plot, across, rows = drawing.plot, drawing.plot.across[spot.place], _rows(drawing.plot, spot)
    for panel in range(len(plot.panels)):
        painter.setPen(QPen(painting.faded(drawing.ink, 0.5), max(1, drawing.em / 12)))
        painter.drawLine(drawing.at((across, 0), panel), drawing.at((across, 1), panel))
    if spot.thread is not None:
        drawing.paint_series(painter, rows[0][0])
    for series, _ in rows:
        if series.look == "line" and spot.place < len(series.values):
            up = min(1, max(0, plot.y.share(series.values[spot.place])))
            drawing.paint_dot(painter, series, drawing.at((across, up), series.panel))
    _paint_box(painter, drawing, drawing.at((across, 1), spot.panel), _heading(plot, spot), rows)


def _paint_box(
    painter: QPainter, drawing: Drawing, top: QPointF, heading: str, rows: list[tuple[Series, str]]
) -> None:
    em, room, name_of = drawing.em, drawing.rect, drawing.plot.full_name
    widths = [drawing.width_of(name_of(s)) + drawing.width_of(text, True) for s, text in rows]
    width = max([drawing.width_of(heading, True), *(own + 3.2 * em for own in widths)]) + 1.4 * em
    box = QRectF(0, 0, min(width, room.width() - em), em * (1.45 * (len(rows) + 1) + 0.8))
    left = top.x() + em if top.x() < room.center().x() else top.x() - em - box.width()
    box.moveLeft(max(em / 2, min(left, room.right() - box.width() - em / 2)))
    box.moveTop(max(2, min(top.y(), room.bottom() - box.height() - 2)))
    painting.fill_rounded(painter, box, em / 3, painting.faded(drawing.paper, 0.94))
    painting.outline_rounded(painter, box, em / 3, painting.faded(drawing.ink, 0.4), 1)
    line = QRectF(box.left() + 0.7 * em, box.top() + 0.4 * em, box.width() - 1.4 * em, 1.45 * em)
    drawing.write(painter, line, heading, Align.AlignLeft, bold=True)
    for series, text in rows:
        line.translate(0, line.height())
        drawing.paint_sample(painter, series, QRectF(line.x(), line.y(), 1.7 * em, line.height()))
        name_box = line.adjusted(2.2 * em, 0, -drawing.width_of(text, True) - em / 2, 0)
        drawing.write(painter, name_box, name_of(series), Align.AlignLeft)
        drawing.write(painter, line, text, Align.AlignRight, bold=True)


def _rows(plot: Plot, spot: Spot) -> list[tuple[Series, str]]:
    shown = [series for series in plot.series if series.look != "thread"]
    shown.sort(key=lambda series: series.look != "line")
    if spot.thread is not None:
        shown.insert(0, replace(plot.series[spot.thread], look="line", hue=Hue.INK))
    return [(series, text) for series in shown if (text := plot.reading(series, spot.place))]


def _heading(plot: Plot, spot: Spot) -> str:
    return _pair(plot.x.title, plot.x.write(plot.xs[spot.place]))


def _pair(name: str, value: str) -> str:
    return tr("{name}: {value}", name=name, value=value)
