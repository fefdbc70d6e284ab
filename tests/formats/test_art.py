"""Art as editors and phones really save it."""

import base64
import io
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from helpers import ROOT, SMALL_GAME, refusal, run
from luckyqt import PaytableError
from luckyqt.formats.art import check_image, draw_image

RED, WHITE, CLEAR = (255, 0, 0, 255), (255, 255, 255, 255), (0, 0, 0, 0)
DISC = '<circle cx="50" cy="50" r="48" fill="red"/>'
HALF = '<rect width="50" height="100"/>'


def svg(body, size='viewBox="0 0 100 100"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'


def saved(image, kind="PNG", **options):
    image.save(stream := io.BytesIO(), kind, **options)
    return stream.getvalue()


def embedded(data, kind, size='width="100" height="100"'):
    text = base64.encodebytes(data).decode()
    return f'<image id="i" {size} xlink:href="data:{kind};base64,{text}"/>'


def nested(first, level, depth=9):
    """Each level refers ten times to the one before."""
    levels = (level.format(id=f"g{n + 1}", ref=f"g{n}") for n in range(depth))
    return svg(
        f'<defs>{first}{"".join(levels)}</defs><use href="#g{depth}" fill="url(#g{depth})"/>'
    )


SQUARE = saved(Image.new("RGBA", (16, 16), RED))
NOISE = Image.frombytes("RGB", (64, 64), Random(0).randbytes(64 * 64 * 3))


@pytest.fixture
def art(tmp_path):
    def write(content, name="a.svg"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


RED_IN_THE_MIDDLE = {
    "nested": svg(f'<svg width="100" height="100" viewBox="0 0 100 100">{DISC}</svg>'),
    "millimetres": svg('<circle cx="19" cy="19" r="9" fill="red"/>', 'width="10mm" height="10mm"'),
    "no size": svg(DISC, ""),
    "blend": svg(
        DISC + '<rect width="99" height="99" fill="#fff" style="mix-blend-mode:multiply"/>'
    ),
    "pattern": svg(
        f'<pattern id="p" width="1" height="1">{embedded(SQUARE, "image/png")}</pattern>'
        '<rect width="100" height="100" fill="url(#p)"/>'
    ),
    "entities": '<!DOCTYPE svg [<!ENTITY ns "urn:x"><!ENTITY c "red">]>'
    + svg(DISC.replace("red", "&c;"), 'xmlns:x="&ns;" viewBox="0 0 100 100"'),
    "switch": svg(f'<switch><foreignObject><x:y href="a"/></foreignObject><g>{DISC}</g></switch>'),
    "odd type": svg(embedded(SQUARE, "img/png")),
    "wrong type": svg(embedded(SQUARE, "image/jpeg")),
    "no type": svg(embedded(saved(Image.new("RGB", (4, 4), "red"), "GIF"), "")),
    "large embedded": svg(
        embedded(saved(Image.new("RGB", (3000, 3000), "red")), "", ""), 'viewBox="0 0 4000 4000"'
    ),
    "embedded SVG": svg(embedded(svg(DISC).encode(), "application/octet-stream")),
    "link": svg(f'<a href="https://example.invalid/">{DISC}</a>'),
    "embedded font": svg(
        f"<style>@font-face {{ src: url('data:font/woff;base64,AA') }}</style>{DISC}"
    ),
    "prefixed": '<s:svg xmlns:s="http://www.w3.org/2000/svg" viewBox="0 0 9 9">'
    '<s:rect width="9" height="9" fill="red"/></s:svg>',
    **{
        colour: svg(f'<style>svg {{ --c: red }}</style><rect width="99" height="99" {colour}/>')
        for colour in (
            'fill="red" style="fill: light-dark(rgb(255, 0, 0), rgb(0, 9, 9))"',
            'style="fill: light-dark(var(--none, red), var(--dark, blue))"',
            'style="fill:#FF0000;fill:color(display-p3 0.9 0.2 0.1);fill-opacity:1"',
            'style="fill:#ff0000 icc-color(CMYK, 0, 1, 1, 0)"',
            'fill="var(--c)"',
            'fill="rgb(255 0 0 / 100%)"',
        )
    },
    "url in a comment": svg(f'<style>/* url(a.png) */</style><g content="a url(b)">{DISC}</g>'),
    "stipple": svg('<circle r="1" opacity="0.5"/>' * 10_000 + DISC),
    "UTF-16": svg(DISC).encode("utf-16"),
    "Latin-1": ('\n<?xml version="1.0" encoding="latin1"?>' + svg(f"é{DISC}")).encode("latin-1"),
    "PNG named .svg": SQUARE,
    "WebP": saved(Image.new("RGB", (9, 9), "red"), "WEBP", lossless=True),
    "many shapes": svg('<path d="M0 0h1v1z" class="a"/>' * 20_000 + DISC),
}


@pytest.mark.parametrize("kind", RED_IN_THE_MIDDLE)
def test_is_drawn(art, kind):
    path = art(RED_IN_THE_MIDDLE[kind])
    image = draw_image(path, 100)
    assert (image.getpixel((image.width // 2, image.height // 2)), check_image(path)) == (RED, "")


def test_a_clip_clips_and_is_not_itself_drawn(art):
    image = draw_image(
        art(svg(f'<g><clipPath id="c">{HALF}</clipPath><g clip-path="url(#c)">{DISC}</g></g>')), 100
    )
    assert [image.getpixel((x, 50)) for x in (25, 75)] == [RED, CLEAR]


def test_a_small_view_keeps_its_shape(art):
    assert draw_image(art(svg(DISC, 'viewBox="0 0 1.5 1"')), 150).size == (150, 100)
    page = 'viewBox="0 0 1 1" width="3in" height="2in"'
    assert draw_image(art(svg(DISC, page)), 150).size == (150, 100)


@pytest.mark.parametrize("font", ["", 'font-family="Nothing Like It"', 'font-family="sans-serif"'])
def test_text_is_drawn_whatever_font_it_asks_for(art, font):
    assert check_image(art(svg(f'<text y="80" font-size="80" {font}>7</text>'))) == ""


@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "PNG"])
def test_a_photo_is_turned_upright_and_scaled_down(art, kind):
    photo, exif = Image.new("RGB", (5000, 1000), "white"), Image.Exif()
    photo.paste("black", (0, 0, 2500, 1000))
    exif[0x0112] = 6  # The left edge is the top.
    image = draw_image(art(saved(photo, kind, exif=exif), "photo.png"), 100).convert("L")
    assert image.size == (20, 100)
    assert image.getpixel((10, 10)) < 9 < 246 < image.getpixel((10, 90))


def test_a_photo_may_be_larger_than_other_files(art):
    assert check_image(art(saved(NOISE, "JPEG") + bytes(12 * 10**6))) == ""


def test_sixteen_bit_grey_stays_grey(art):
    image = draw_image(art(saved(Image.new("I;16", (4, 4), 0x8080))), 4)
    assert image.getpixel((0, 0)) == (128, 128, 128, 255)


COMPLEX = "too complex.*100,000"
SHAPE = '<rect id="g0" width="9" height="9"/>'
REFUSED = {
    **{f"cut-off {k}": (saved(NOISE, k)[:900], "cut off") for k in ("PNG", "JPEG", "WEBP", "GIF")},
    "cut-off SVG": (svg(DISC)[:-9], "cut off"),
    "cut-off embedded": (svg(embedded(saved(NOISE)[:900], "image/png")), "embeds: .*cut off"),
    "web page": (f"<!DOCTYPE html><html><body>{svg(DISC)}<br></body></html>", "web page"),
    "other XML": ("<Error>Denied</Error>", "not an SVG: it starts with <Error>"),
    "HEIC": (b"\0\0\0\x18ftypheic" + bytes(99), "HEIC"),
    "empty": (b"", "not an SVG, PNG"),
    "no area": (svg(DISC, 'width="0" height="0"'), "cannot be drawn"),
    "vast": (saved(Image.new("1", (8000, 8000))), "50 million pixels"),
    "uses": (nested(SHAPE, '<g id="{id}">' + '<use href="#{ref}"/>' * 10 + "</g>"), COMPLEX),
    **{
        f"{tag}s": (
            nested(
                SHAPE, f'<{tag} id="{{id}}">' + f'<rect {key}="url(#{{ref}})"/>' * 10 + f"</{tag}>"
            ),
            COMPLEX,
        )
        for tag, key in {"pattern": "fill", "mask": "mask", "marker": "marker-end"}.items()
    },
    "patterns by class": (
        nested(
            SHAPE,
            "<style>.{id} {{ fill: url(#{ref}) }}</style>"
            + '<pattern id="{id}"><g class="{id}">'
            + "<rect/>" * 10
            + "</g></pattern>",
        ),
        COMPLEX,
    ),
    "long chain": (nested(SHAPE, '<use id="{id}" href="#{ref}"/>', 5_000), COMPLEX),
    "embedded uses": (
        svg(embedded(svg(DISC * 999).encode(), "image/svg+xml") + '<use href="#i"/>' * 200),
        COMPLEX,
    ),
    "octaves": (
        svg('<filter id="f"><feTurbulence numOctaves="99999"/></filter><g filter="url(#f)"/>'),
        COMPLEX,
    ),
    "wide blurs": (
        svg(
            '<filter id="f" x="-2" y="-2" width="5" height="5"><feGaussianBlur stdDeviation="9"/>'
            '<feTurbulence baseFrequency="1" numOctaves="3"/></filter>'
            + '<circle cx="50" cy="50" r="48" filter="url(#f)"/>'
            * 200
        ),
        "too complex.*2 seconds",
    ),
    "compressed": (b"\x1f\x8b\x08", "plain SVG"),
    "dashes": (svg('<path d="M0 0h99" stroke="red" stroke-dasharray="0.0001"/>'), COMPLEX),
    "deep": (svg("<g>" * 9_999 + "</g>" * 9_999), "200 deep"),
    "entity bomb": (
        '<!DOCTYPE svg [<!ENTITY e0 "ha">'
        + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
        + "]>"
        + svg("<text>&e10;</text>"),
        "amplification",
    ),
    **{
        f"outside {index}": (text, "refers to something outside")
        for index, text in enumerate(
            [
                svg('<image x:href="/etc/secret.png"/>'),
                svg('<image href="#secret.png"/>'),
                svg('<filter><feImage href="#/../secret.png"/></filter>'),
                svg('<use href="other.svg#a"/>'),
                svg('<rect fill="url( other.svg#a)"/>'),
                svg("<style>@import 'a.css';</style>"),
                svg(embedded(svg('<image href="secret.png"/>').encode(), "image/svg+xml")),
                '<!DOCTYPE svg [<!ENTITY e SYSTEM "secret">]>' + svg(""),
                '<!DOCTYPE svg [<!ENTITY e "secret.png">]>' + svg('<image href="&e;"/>'),
                '<!DOCTYPE svg [<!ATTLIST image href CDATA "secret.png">]>' + svg("<image/>"),
                '<?xml-stylesheet href="a.css"?>' + svg(""),
            ]
        )
    },
}


@pytest.mark.parametrize("kind", REFUSED)
def test_is_refused(art, kind):
    content, message = REFUSED[kind]
    with pytest.raises(PaytableError, match=message):
        check_image(art(content))


@pytest.mark.parametrize(
    "content",
    [svg(""), svg('<rect x="200" width="9" height="9"/>'), saved(Image.new("RGBA", (4, 4)))],
)
def test_check_warns_of_art_that_draws_nothing(art, content):
    art(content)
    result = run("check", art(SMALL_GAME + '[symbols.a]\nimage = "a.svg"', "game.toml"))
    assert result.returncode == 0
    assert "symbols.a.image: a.svg: it draws nothing" in result.stderr


def test_what_only_inkscape_draws_is_warned_of(art):
    assert "flowed text" in check_image(
        art(svg(f"<flowRoot><flowPara>7</flowPara></flowRoot>{DISC}"))
    )


def test_check_refuses_the_art_of_a_paytable_made_in_python(art, drop_in):
    drop_in(
        "mine.py",
        f"""
        from luckyqt import *
        class Nothing(LineRule):
            def pay(self, line): return 0
        @hookimpl
        def luckyqt_paytables():
            symbols = {{"a": SymbolArt(image={str(art(SQUARE[:50]))!r})}}
            return [Paytable(id="mine", reels=[["a"]], rules=[Nothing()], symbols=symbols)]
        """,
    )
    assert "cut off" in refusal("check", "mine")


def test_bundled_art_is_sound_though_loading_does_not_check_it():
    assert {check_image(path) for path in (ROOT / "plugins").rglob("*.svg")} == {""}


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_damaged_picture_is_drawn_or_refused(art, kind):
    random, sound = Random(0), saved(NOISE.resize((12, 12)), kind)
    for _ in range(150):
        at = random.randrange(min(len(sound), random.choice([40, 900])))
        with suppress(PaytableError):
            image = draw_image(art(sound[:at] + random.randbytes(2) + sound[at + 2 :]), 8)
            assert (image.mode, max(image.size) <= 8) == ("RGBA", True)


TAGS = (
    "g use rect path image text pattern mask clipPath marker filter feImage feMorphology svg style"
)
KEYS = (
    "id href x:href fill mask filter marker-mid width d viewBox style class radius stroke-dasharray"
)
VALUES = [
    "a",
    "#a",
    "url(#a)",
    "",
    "0",
    "-1",
    "9",
    "1e99",
    "0 0 9 9",
    "data:,",
    "M0 0h9v9z",
    "fill:url(#a)",
]
ELEMENTS = st.recursive(
    st.sampled_from(["", ".a{mask:url(#a)}", DISC]),
    lambda inside: st.builds(
        lambda tag, keys, body: (
            f"<{tag} {' '.join(f'{k}={v!r}' for k, v in keys.items())}>{''.join(body)}</{tag}>"
        ),
        st.sampled_from(TAGS.split()),
        st.dictionaries(st.sampled_from(KEYS.split()), st.sampled_from(VALUES), max_size=4),
        st.lists(inside, max_size=3),
    ),
    max_leaves=12,
)


@settings(max_examples=200)
@given(ELEMENTS)
def test_any_svg_is_drawn_or_refused(art, body):
    with suppress(PaytableError):
        assert draw_image(art(svg(body)), 16).size == (16, 16)
