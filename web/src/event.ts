import { Body } from './body.js';
import { Lump } from './material.js';
import type { Core } from './core.js';
import type { Hand } from './hand.js';
import { Mechanism } from './mechanism.js';
import { Player } from './player.js';
import { Rope } from './rope.js';
import { Scaffold, Socket } from './scaffold.js';
import { Event, type Side } from './wasm/native.generated.js';

type Named =
  'body' | 'otherBody' | 'mechanism' | 'scaffold' | 'socket' | 'rope' | 'lump' | 'hand' | 'player';

/** What happened in a step. Which fields mean something depends on its kind. */
export interface WorldEvent<Native = unknown> extends Omit<Event, Named | 'hasHand' | 'side'> {
  /** The hand that took part, if one did, and its player and side. */
  hand?: Hand<Native>;
  player?: Player<Native>;
  side?: Side;
  body?: Body<Native>;
  otherBody?: Body<Native>;
  mechanism?: Mechanism;
  scaffold?: Scaffold;
  socket?: Socket;
  rope?: Rope;
  lump?: Lump;
}

export function takeEvents<Native>(core: Core<Native>): WorldEvent<Native>[] {
  const { module, address } = core;
  const events: WorldEvent<Native>[] = [];
  module.scoped(() => {
    const into = module.temporary(Event.size);
    while (module.c.palpa_world_next_event(address, into, Event.size)) {
      const { hasHand, ...event } = Event.read(module.heap, into);
      const player = hasHand ? core.thing(Player<Native>, event.player) : undefined;
      events.push({
        ...event,
        player,
        hand: player?.[event.side],
        side: hasHand ? event.side : undefined,
        body: core.optional(Body<Native>, event.body),
        otherBody: core.optional(Body<Native>, event.otherBody),
        mechanism: core.optional(Mechanism, event.mechanism),
        scaffold: core.optional(Scaffold, event.scaffold),
        socket: core.optional(Socket, event.socket),
        lump: core.optional(Lump, event.lump),
        rope: core.optional(Rope, event.rope),
      });
    }
  });
  return events;
}
