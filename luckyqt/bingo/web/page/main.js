// The way in: the join form, until the guest has a seat and the hall takes over.

import { colourOf, LETTERS } from "./cards.js";
import { ball } from "./display.js";
import { Guest } from "./guest.js";
import { Hall } from "./hall.js";
import { element, refusalText, say, write } from "./words.js";

const part = (id) => document.getElementById(id);

const guest = new Guest(show);
const hall = new Hall(guest);

function show(newBalls = []) {
  const isSeated = Boolean(guest.seat && guest.status);
  const hasMoved = part("hall").hidden === isSeated;
  part("hall").hidden = !isSeated;
  part("door").hidden = isSeated;
  if (isSeated) hall.show(newBalls);
  else showDoor();
  if (!hasMoved) return;
  window.scrollTo(0, 0);
  if (isSeated) hall.takeFocus();
  else part("door-notice").focus();
}

function showDoor() {
  const { room, seat, refusal } = guest;
  part("join").hidden = !room || (Boolean(seat) && part("join").hidden);
  write(part("door-title"), room?.title ?? "");
  write(part("door-notice"), doorNotice());
  part("door-notice").classList.toggle("bad", Boolean(refusal));
  if (room && room.max_cards !== part("card-choices").children.length) offerCards(room.max_cards);
}

function doorNotice() {
  if (guest.refusal) return refusalText(guest.refusal);
  if (!guest.room || guest.isLost) return say("looking");
  if (guest.isJoining || guest.seat) return say("joining");
  return guest.room.locked ? refusalText({ code: "locked" }) : "";
}

function offerCards(most) {
  const choices = Array.from({ length: most }, (_, index) => {
    const checked = index + 1 === Math.min(guest.choices.cards, most);
    const input = element("input");
    Object.assign(input, { type: "radio", name: "cards", value: index + 1, checked });
    const choice = element("label", colourOf(index));
    choice.append(input, element("span", "sphere", index + 1));
    return choice;
  });
  part("card-choices").replaceChildren(...choices);
  part("card-count").hidden = most === 1;
}

part("join").addEventListener("submit", (event) => {
  event.preventDefault();
  const name = part("name").value.trim();
  if (name) {
    guest.join(name, Number(new FormData(part("join")).get("cards")));
  } else {
    guest.lookIn({ code: "no_name" });
    part("name").focus();
  }
});

part("door-balls").append(...[...LETTERS].map((letter, n) => ball(colourOf(n), "", letter)));
part("name").value = guest.choices.name;
guest.arrive();
