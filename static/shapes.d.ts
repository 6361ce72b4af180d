// The JSON of docs/api.md, and the few shapes that the client's modules share. Only `tsc` reads this file.

type Good = "diamond" | "gold" | "silver" | "cloth" | "spice" | "leather";
type Card = Good | "camel";
type Level = "easy" | "medium" | "hard";
type Status = "waiting" | "playing" | "finished";
type MatchEnd = "seals" | "resignation" | "time" | "abort";

type Move =
  | { kind: "take"; good: Card }
  | { kind: "camels" }
  | { kind: "exchange"; take: Card[]; give: Card[] }
  | { kind: "sell"; good: Good; count: number };

interface Options {
  public: boolean;
  first: "random" | "me" | "opponent";
  seals: number;
  deck_end: "refill" | "empty";
  move_seconds: number | null;
  bot: Level | null;
}

interface Player {
  name: string;
  seals: number;
}

interface SeatView {
  hand: Card[] | null;
  hand_size: number;
  known: Card[];
  herd: number;
  goods: number[];
  bonus: { cards: number; value: number | null }[];
}

interface LastMove {
  seat: number;
  move: Move;
}

interface PlayedMove extends LastMove {
  ply: number;
  round: number;
}

interface Round {
  number: number;
  first: number;
  turn: number;
  deck: number;
  market: Card[];
  vacant: number[];
  tokens: Record<Good, number[]>;
  bonus: Record<string, number>;
  discards: Partial<Record<Good, number>>;
  exchanges: number;
  last: LastMove | null;
  seats: SeatView[];
}

interface Result {
  scores: number[];
  winner: number | null;
  end: "tokens" | "deck" | "stalled";
  tie_break: "bonus_tokens" | "goods_tokens" | null;
  camel_token: number | null;
  last: LastMove | null;
  seats: SeatView[];
}

/** What a list and a view both say of a room. */
interface RoomFacts {
  id: string;
  status: Status;
  you: number | null;
  ply: number;
  winner: number | null;
  end: MatchEnd | null;
  deadline: number | null;
  options: Options;
  players: Player[];
}

interface View extends RoomFacts {
  version: number;
  round: Round | null;
  results: Result[];
  rematch_asked: number[];
  rematch: string | null;
}

/** The view of a room whose match has started. */
interface Match extends View {
  round: Round;
}

interface ListedRoom extends RoomFacts {
  your_turn: boolean;
  rematch_offered: boolean;
  created_at: number;
  updated_at: number;
}

interface Message {
  number: number;
  seat: number;
  text: string | null;
  phrase: string | null;
  at: number;
}

type Frame =
  | { type: "view"; view: View }
  | { type: "presence"; here: boolean[]; watching: number }
  | { type: "chat"; messages: Message[] }
  | { type: "error"; ply: number | null; code: string }
  | { type: "pong"; now: number }
  | { type: "tables"; rooms: ListedRoom[] }
  | { type: "matches" };

/** What the server writes into every page. `name` is null for a visitor without a credential. */
interface PageData {
  page: "home" | "room" | "rules" | "link" | "replay" | "problem";
  name: string | null;
  publicUrl: string | null;
  languages: Record<string, string>;
  view?: View;
  marketBefore?: Card[];
  /** Modules that a room needs soon after its first drawing. */
  later?: string[];
  problem?: string;
}

/** Market slots and places in the hand. `herd` says that the player reached for the camels first. */
interface Picked {
  market: number[];
  hand: number[];
  herd: boolean;
}

/** An element to be drawn: see ui/dom.js. */
interface Sketch {
  selector: string;
  // biome-ignore lint/suspicious/noExplicitAny: attributes and listeners of every kind
  props: Record<string, any>;
  children: Child[];
}
type Child = Sketch | string | number | false | null | undefined | Child[];
