"""Signing deliveries off, with a reason where that overrides something."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QLineEdit

from vetra.model import Delivery
from vetra.overview.standing import DeliveryStatus
from vetra.wording import counted, listed
from vetra.workflows.overview.signing import sign_off, withdraw_sign_off
from vetra.workflows.overview.status import statuses_for
from vetra_ui.session import Session
from vetra_ui.widgets.basics import label
from vetra_ui.widgets.dialogs import Dialog, confirm, form

_MOST_NAMED = 4


def ask_to_sign_off(session: Session, deliveries: Sequence[Delivery]) -> None:
    """Where all of them are signed off already, it offers to withdraw that."""

    def ask(statuses: list[DeliveryStatus]) -> None:
        if unsigned := [status for status in statuses if not status.sign_off]:
            SignOffDialog(session, unsigned).open()
            return
        question = f"Withdraw the sign-off of {listed([each.name for each in deliveries])}?"
        withdraw = partial(withdraw_sign_off, deliveries=deliveries)
        confirm(session.window, question, "Withdraw", lambda: session.run.change(withdraw))

    session.run.query(session, partial(statuses_for, deliveries=deliveries), ask)


class SignOffDialog(Dialog):
    def __init__(self, session: Session, statuses: Sequence[DeliveryStatus]) -> None:
        self._session, self._deliveries = session, [status.facts.delivery for status in statuses]
        blocked = [status for status in statuses if status.obstacles]
        notices = [
            label(
                "\n• ".join([f"{each.facts.delivery.name} is not ready:", *each.obstacles.values()]), "notice"
            )
            for each in blocked[:_MOST_NAMED]
        ]
        if others := len(blocked[_MOST_NAMED:]):
            notices.append(label(f"{counted(others, 'other is', 'others are')} not ready either.", "notice"))
        self.reason = QLineEdit()
        super().__init__(
            session.window,
            "Sign off",
            label(f"Sign off {listed([each.name for each in self._deliveries])}", "heading"),
            *notices or [label("The criteria are met, and no repair is open.", "good")],
            form({"&Reason" if blocked else "&Note (optional)": self.reason}),
            label("A sign-off lapses when the text changes, or a new kind of problem turns up.", "muted"),
            action="Override and sign off" if blocked else "Sign off",
        )
        self.setMinimumWidth(560)
        if blocked:
            self.action_button.setEnabled(False)
            self.reason.textChanged.connect(lambda text: self.action_button.setEnabled(bool(text.strip())))
        self.accepted.connect(self._sign)

    def _sign(self) -> None:
        session, done = self._session, f"Signed off {listed([each.name for each in self._deliveries])}."
        signing = partial(sign_off, deliveries=self._deliveries, reason=self.reason.text())
        session.run.change(signing, lambda _: session.say(done))
