"""The show for a spin's steps. It knows only the kinds of step, and so serves any feature.

`script` gives each step its scene, and the `board` plays them in turn. A scene is a picture as a
function of time, painted with the strokes of a `canvas` on the `bed` that a cabinet provides.
"""
