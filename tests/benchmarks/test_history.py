from itertools import cycle, islice

from PySide6.QtWidgets import QWidget

from helpers.pauses import watch
from luckyqt import SlotMachine, load_paytable
from luckyqt.storage.database import Database
from luckyqt.storage.wallet import StoredWallet
from luckyqt.ui.dialogs.history import HistoryDialog
from luckyqt.ui.dialogs.statistics import StatisticsDialog
from luckyqt.ui.slot.cabinets.sprites import Sprites


def test_a_million_rounds_do_not_hold_up_history_or_statistics(qtbot):
    paytable = load_paytable("sunken-gold")
    wallet = StoredWallet(Database.of_user(), paytable.id, paytable)
    machine = SlotMachine(paytable, seed=1)
    wallet.add(10**6)
    machine.add_credits(10**6)
    for _ in range(200):
        machine.bet_one()
        wallet.reveal(wallet.record(machine.spin())[0])
        machine.stop_all()
    with wallet.database.transaction(write=True) as connection:
        rows = [row[1:] for row in connection.execute("SELECT * FROM rounds")]
        insert = f"INSERT INTO rounds VALUES (NULL{', ?' * len(rows[0])})"
        connection.executemany(insert, islice(cycle(rows), 10**6 - len(rows)))
        connection.execute("UPDATE totals SET wins = wins * 5000, losses = losses * 5000")
    wallet.refresh()
    qtbot.addWidget(window := QWidget())
    sprites, opened = Sprites(paytable.symbols), []

    def measure(name, make, is_whole):
        opening, _ = watch(lambda: True, lambda: opened.append(make()) or opened[-1].open())
        reading, pause = watch(lambda: is_whole(opened[-1]))
        opened[-1].close()
        print(f"\n{name}: opens in {opening:.2f} s, whole in {reading:.1f} s, pause {pause:.3f} s")
        assert opening < 0.5 and pause < 0.25

    measure("history", lambda: HistoryDialog(wallet, sprites, window), lambda d: d.best.rounds)
    measure("statistics", lambda: StatisticsDialog(wallet, window), lambda d: d.chart.plot.series)
