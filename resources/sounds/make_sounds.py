"""Synthesise LuckyQt's sound effects: python make_sounds.py [OUTPUT_FOLDER]."""

import sys
import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]
Partials = tuple[tuple[float, float], ...]  # (frequency ratio, level)

RATE = 22_050
PEAK = 0.5  # -6 dB of full scale
BELL: Partials = ((1, 1), (2, 0.4), (3.01, 0.18), (4.2, 0.08))
COIN: Partials = ((1, 1), (1.51, 0.55), (2.37, 0.25))
WOOD: Partials = ((1, 1), (1.73, 0.6), (2.9, 0.35), (4.6, 0.15))
BRASS: Partials = ((1, 1), (2, 0.7), (3, 0.5), (4, 0.3), (5, 0.18), (6, 0.1))
C5, E5, G5, C6, E6, G6, C7 = (440 * 2 ** (step / 12) for step in (3, 7, 10, 15, 19, 22, 27))


def timeline(seconds: float) -> Signal:
    """Return the time of each sample."""
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def strike(t: Signal, start: float, pitch: float, decay: float, partials: Partials) -> Signal:
    """Return one struck note, whose higher partials die away first."""
    age = np.maximum(t - start, 0)
    attack = 1 - np.exp(-age / 0.001)
    note = np.zeros_like(t)
    for ratio, level in partials:
        if pitch * ratio < RATE / 2:
            envelope = level * attack * np.exp(-age * ratio**0.5 / decay)
            note += envelope * np.sin(2 * np.pi * pitch * ratio * age)
    return note


def glide(t: Signal, first: float, last: float) -> Signal:
    """Return a tone that slides from one pitch to another, swelling and dying away."""
    progress = t / t[-1]
    phase = 2 * np.pi * np.cumsum(first * (last / first) ** progress) / RATE
    tone: Signal = np.sin(np.pi * progress) ** 2 * (np.sin(phase) + 0.4 * np.sin(2 * phase))
    return tone


def pop(t: Signal, start: float, pitch: float) -> Signal:
    """Return a bubble's pop, whose pitch leaps as it dies away."""
    age = np.maximum(t - start, 0)
    envelope = (1 - np.exp(-age / 0.001)) * np.exp(-age / 0.022)
    phase = 2 * np.pi * pitch * (2 * age - 0.02 * (1 - np.exp(-age / 0.02)))
    bubble: Signal = envelope * np.sin(phase)
    return bubble


def horn(t: Signal, start: float, pitch: float, length: float) -> Signal:
    """Return one blown note, whose higher partials speak last."""
    age = np.maximum(t - start, 0)
    release = np.exp(-np.maximum(age - length, 0) / 0.04 - age / 0.9)
    phase = 2 * np.pi * pitch * age + 0.5 * age * np.sin(2 * np.pi * 5.5 * age)
    note = np.zeros_like(t)
    for ratio, level in BRASS:
        note += level * (1 - np.exp(-age / (0.006 * ratio))) * release * np.sin(ratio * phase)
    return note


def bet() -> Signal:
    """Return a coin tick."""
    t = timeline(0.1)
    return strike(t, 0, G6, 0.012, COIN) + 0.8 * strike(t, 0.025, C7, 0.02, COIN)


def spin() -> Signal:
    """Return a lever's clunk, then a ratchet that quickens over a rising whirr."""
    t = timeline(0.7)
    sound = strike(t, 0, 240, 0.025, WOOD) + strike(t, 0.07, 150, 0.04, WOOD)
    for tooth in np.linspace(0, 1, 18).tolist():
        start = 0.13 + 0.78 * tooth - 0.27 * tooth**2
        sound += 0.45 * strike(t, start, 600 + 600 * tooth, 0.007, WOOD)
    phase = 2 * np.pi * (110 * t + 170 * t**2)
    sound += 0.16 * np.sin(np.pi * t / 0.7) ** 2 * (np.sin(phase) + 0.5 * np.sin(2 * phase))
    return sound


def stop() -> Signal:
    """Return a soft mechanical thunk."""
    t = timeline(0.15)
    return strike(t, 0, 125, 0.03, WOOD) + 0.3 * strike(t, 0.004, 480, 0.009, WOOD)


def win() -> Signal:
    """Return a rising bell arpeggio."""
    t = timeline(0.9)
    sound = np.zeros_like(t)
    for index, pitch in enumerate((G5, C6, E6, G6)):
        sound += strike(t, 0.09 * index, pitch, 0.19, BELL)
    return sound


def award() -> Signal:
    """Return a fanfare of bells that ends on a ringing chord."""
    t = timeline(2)
    sound = np.zeros_like(t)
    melody = ((0, C5), (1, E5), (2, G5), (3, C6), (5, G5), (6, C6), (7, E6), (9, C6), (10, E6))
    for beat, pitch in melody:
        sound += strike(t, 0.09 * beat, pitch, 0.17, BELL)
    for index, pitch in enumerate((C5, G5, C6, E6, G6, C7)):
        sound += 0.55 * strike(t, 1 + 0.02 * index, pitch, 0.32, BELL)
    return sound


def burst() -> Signal:
    """Return a cluster of pops with a sparkle on top."""
    t = timeline(0.3)
    sound = 0.25 * strike(t, 0.09, C7, 0.05, BELL)
    for index, pitch in enumerate((260, 390, 330, 520)):
        sound += 0.85**index * pop(t, 0.035 * index, pitch)
    return sound


def fall() -> Signal:
    """Return a falling whistle, then wooden blocks that bounce and settle."""
    t = timeline(0.3)
    sound = 0.1 * glide(t, 800, 200) * np.exp(-t / 0.15)
    knocks = ((0.08, 260, 0.8), (0.13, 200, 1), (0.18, 230, 0.5), (0.21, 180, 0.3))
    for start, pitch, level in knocks:
        sound += level * strike(t, start, pitch, 0.02, WOOD)
    return sound


def climb() -> Signal:
    """Return an upward slide through three quick bells."""
    t = timeline(0.35)
    sound = 0.2 * glide(t, C5, C6)
    for index, pitch in enumerate((G5, C6, G6)):
        sound += (0.6 + 0.2 * index) * strike(t, 0.06 * index, pitch, 0.06, BELL)
    return sound


def grow() -> Signal:
    """Return a shimmering swell that opens into bells."""
    t = timeline(0.5)
    shimmer = 0.75 + 0.25 * np.sin(2 * np.pi * 22 * t)
    sound: Signal = 0.4 * shimmer * (glide(t, C5 / 3, C5) + 0.6 * glide(t, G5 / 3, G5))
    for index, pitch in enumerate((C6, E6, G6, C7)):
        sound += 0.6 * strike(t, 0.17 + 0.05 * index, pitch, 0.06, BELL)
    return sound


def lock() -> Signal:
    """Return a latch's click, then a bolt's ringing clunk."""
    t = timeline(0.25)
    sound = 0.5 * strike(t, 0, 1400, 0.006, WOOD) + strike(t, 0.05, 170, 0.035, WOOD)
    return sound + 0.4 * strike(t, 0.052, G5, 0.05, COIN)


def reveal() -> Signal:
    """Return a riffle of cards, then a bright chime."""
    t = timeline(0.45)
    sound = np.zeros_like(t)
    for index in range(6):
        sound += 0.6 * strike(t, 0.026 * index, 500 + 110 * index, 0.008, WOOD)
    return sound + 0.7 * strike(t, 0.17, E6, 0.09, BELL) + 0.6 * strike(t, 0.21, C7, 0.09, BELL)


def wheel() -> Signal:
    """Return the ticks of a wheel that friction slows at a steady rate."""
    t = timeline(2.4)
    sound = np.zeros_like(t)
    for peg in range(34):
        speed = (1 - peg / 33.3) ** 0.5
        start = 2.4 * (1 - speed)
        sound += strike(t, start, 620 + 280 * speed, 0.009, WOOD)
        sound += 0.5 * strike(t, start, 240, 0.016, WOOD)
    return sound


def respin() -> Signal:
    """Return a short rising whirr under a light ratchet."""
    t = timeline(0.5)
    sound = 0.3 * glide(t, 170, 480)
    for tooth in range(14):
        sound += 0.6 * strike(t, 0.03 * tooth, 700 + 45 * tooth, 0.006, WOOD)
    return sound


def coin() -> Signal:
    """Return a coin that lands, bounces twice and rings."""
    t = timeline(0.3)
    sound = 0.5 * strike(t, 0, 320, 0.012, WOOD) + strike(t, 0, G6, 0.04, COIN)
    return sound + 0.8 * strike(t, 0.07, C7, 0.06, COIN) + 0.3 * strike(t, 0.12, C7, 0.05, COIN)


def jackpot() -> Signal:
    """Return a brass fanfare that ends on a chord under a shower of coins."""
    t = timeline(2)
    sound = np.zeros_like(t)
    call = ((0, G5 / 2, 0.6), (1, C5, 0.6), (2, E5, 0.6), (3, G5, 1.6), (5, E5, 0.6), (6, G5, 0.6))
    for beat, pitch, beats in call:
        sound += horn(t, 0.12 * beat, pitch, 0.12 * beats)
    for pitch in (C5 / 2, C5, E5, G5, C6):
        sound += 0.55 * horn(t, 0.86, pitch, 0.9)
    for start in (0, 0.36, 0.86):
        sound += 0.9 * strike(t, start, C5 / 4, 0.1, WOOD)
    for index, pitch in enumerate((C7, G6, E6) * 4):
        sound += 0.5 * strike(t, 0.9 + 0.07 * index, pitch, 0.08, COIN)
    return sound


def fanfare(seconds: float, call: tuple[tuple[float, float, float], ...], coins: int) -> Signal:
    """Return a brass call of (beat, pitch, beats), then its chord under a shower of coins."""
    t, beat = timeline(seconds), 0.13
    sound = np.zeros_like(t)
    for at, pitch, beats in call:
        sound += horn(t, beat * at, pitch, beat * beats * 0.8)
        sound += 0.4 * strike(t, beat * at, pitch * 2, 0.12, BELL)
        if beats > 1:
            sound += 0.5 * horn(t, beat * at, pitch * 3 / 4, beat * beats * 0.8)
            sound += 0.9 * strike(t, beat * at, C5 / 4, 0.1, WOOD)
    ending = beat * (call[-1][0] + call[-1][2])
    for pitch in (C5 / 2, C5, E5, G5, C6):
        sound += 0.5 * horn(t, ending, pitch, seconds - ending - 0.4)
    for index in range(coins):
        start = ending + (seconds - ending - 0.3) * index / coins
        sound += 0.45 * strike(t, start, (C7, G6, E6, G6, C6)[index % 5], 0.08, COIN)
    return sound


def big_win() -> Signal:
    """Return three steps up to a chord."""
    return fanfare(1.8, ((0, C5, 1), (1, E5, 1), (2, G5, 1)), 6)


def mega_win() -> Signal:
    """Return a bugle call."""
    call = ((0, C5, 1), (1, C5, 1), (2, E5, 2), (4, C5, 1), (5, E5, 1), (6, G5, 3))
    return fanfare(2.9, call, 22)


def epic_win() -> Signal:
    """Return triplets that climb by way of A flat and B flat."""
    rises = [C5 * 2 ** (step / 12) for step in (-4, 0, 3, -2, 2, 5)]
    triplets = [
        (3 + 2 * (n // 3) + n, pitch, 3 if n % 3 == 2 else 1) for n, pitch in enumerate(rises)
    ]
    return fanfare(3.8, ((0, G5 / 2, 3), *triplets), 32)


def legendary_win() -> Signal:
    """Return a march of three phrases, each a step above the last."""
    phrase = ((0, 0, 2), (2, 0, 1), (3, 4, 1), (4, 7, 3))
    call = [
        (7 * n + at, C5 * 2 ** ((key + step) / 12), beats)
        for n, key in enumerate((-7, -5, 0))
        for at, step, beats in phrase
    ]
    return fanfare(5.4, tuple(call), 48)


def free_spins() -> Signal:
    """Return a harp's sweep through three octaves, over a swell."""
    t = timeline(1.8)
    sound: Signal = 0.35 * glide(t, C5 / 4, C5) * np.exp(-t / 0.9)
    for index in range(16):
        step = 12 * (index // 5) + (0, 2, 4, 7, 9)[index % 5]
        sound += strike(t, 0.055 * index, C5 / 2 * 2 ** (step / 12), 0.12 + 0.015 * index, BELL)
    return sound


def write(path: Path, sound: Signal) -> None:
    """Fade the sound out to silence, normalise it and save it as a 16-bit mono WAV."""
    remaining = np.linspace(1, 0, len(sound))
    faded = sound * np.sin(np.pi / 2 * np.minimum(remaining / 0.15, 1)) ** 2
    samples = np.round(faded / np.abs(faded).max() * PEAK * 32_767).astype(np.int16)
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(samples.tobytes())


def main(folder: Path | None = None) -> None:
    """Write every sound into the folder, or beside this script."""
    folder = folder or Path(__file__).parent
    folder.mkdir(parents=True, exist_ok=True)
    features = (burst, fall, climb, grow, lock, reveal, wheel, respin, coin, jackpot)
    banners = (big_win, mega_win, epic_win, legendary_win, free_spins)
    for make in (bet, spin, stop, win, award, *features, *banners):
        write(folder / f"{make.__name__}.wav", make())


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else None)
