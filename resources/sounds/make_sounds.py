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


def big_win() -> Signal:
    """Return a fanfare of bells that ends on a ringing chord."""
    t = timeline(2)
    sound = np.zeros_like(t)
    melody = ((0, C5), (1, E5), (2, G5), (3, C6), (5, G5), (6, C6), (7, E6), (9, C6), (10, E6))
    for beat, pitch in melody:
        sound += strike(t, 0.09 * beat, pitch, 0.17, BELL)
    for index, pitch in enumerate((C5, G5, C6, E6, G6, C7)):
        sound += 0.55 * strike(t, 1 + 0.02 * index, pitch, 0.32, BELL)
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
    for make in (bet, spin, stop, win, big_win):
        write(folder / f"{make.__name__}.wav", make())


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else None)
