//! The search: a beam that can be widened for as long as there is time.

use std::fmt;

use rustc_hash::FxHashMap;
use tetris_core::{Game, GameOver, Pace, Piece, Placement, Position, Rules};

use super::branches::Branches;
use super::budget::Budget;
use super::frontier::Frontier;
use super::goal::Goal;
use super::judge::Judge;
use super::line::Line;
use super::node::Node;
use super::perfect::PerfectClears;
use super::plan::Plan;
use super::reach::Reach;
use super::standings::{Standings, WON};

/// A sweep tries at most this many lines of one length, so that longer ones get their turn while the
/// frontiers still hold what it found.
const WIDEST_SWEEP: usize = 2048;
/// With this many positions remembered, all are forgotten. That bounds a search's memory.
const MOST_SEEN: usize = 400_000;

/// The bot's thinking about one position.
///
/// It tries every placement of the piece in play and of the one that hold would bring. It goes on from the
/// best of them with each known piece in turn, and then with each piece that the bag could give next.
/// Waiting garbage is cancelled by attack, or rises. Spins and attack come from the rules.
///
/// It runs on the caller's thread, and never holds more than about 80 MB.
///
/// ```
/// use std::time::Duration;
/// use tetris_core::{Game, Rules};
/// use tetris_search::bot::{Budget, Search};
///
/// let game = Game::new(Rules::league(), 1);
/// let mut search = Search::new(game.rules(), &game.position());
/// for _frame in 0..3 {
///     search.think(Budget::time(Duration::from_millis(2)));
/// }
/// let plan = search.plan().unwrap();
/// assert!(game.position().path(game.rules(), plan.first()).is_ok());
/// ```
#[derive(Clone)]
#[doc(alias("AI", "bot", "beam search"))]
pub struct Search {
    rules: Rules,
    judge: Judge,
    root: Node,
    reach: Reach,
    /// For perfect clears the solver has the first say, and the beam ranks the moves that it has no use for.
    perfect: Option<Box<PerfectClears>>,
    /// The lines of each length that wait. The last have used every known piece.
    frontiers: Vec<Frontier>,
    /// The most that a line had earned when it reached each position.
    seen: FxHashMap<u64, f32>,
    standings: Standings,
    branches: Branches,
    nodes: u64,
}

impl Search {
    /// A search for [what wins a match](Goal::in_match), which has not thought yet. The position must be
    /// one of these rules.
    pub fn new(rules: &Rules, position: &Position) -> Self {
        let root = Node::new(with_certain_piece(rules, *position));
        Self::judged_by(Judge::for_match(rules), rules, root)
    }

    /// A search for a goal, which has not thought yet. It sees only what the player of `game` does. With a
    /// pace, it plays only what that can reach.
    ///
    /// Between pieces there is no plan, unless the best move at the pace needs an
    /// [initial turn](Rules::initial_turn). Any other is better chosen once the next preview shows.
    ///
    /// ```
    /// use tetris_core::{Pace, Rules, Setup};
    /// use tetris_search::bot::{Budget, Goal, Search};
    ///
    /// let (game, pace) = (Setup::new(Rules::nes(), 1).level(18).start()?, Pace::new(12).unwrap());
    /// let mut search = Search::for_game(&game, Goal::of(&game), Some(pace));
    /// search.think(Budget::nodes(2_000));
    /// assert!(pace.inputs(&game, search.plan().unwrap().first()).is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn for_game(game: &Game, goal: Goal, pace: Option<Pace>) -> Self {
        let (rules, judge) = (game.rules(), Judge::for_game(game, goal, pace));
        let mut position = game.position();
        if pace.is_some() && rules.initial_turn() && game.ticks_until_entry().is_some() {
            position.forget_pieces();
            game.next_pieces().for_each(|next| _ = position.supply(rules, next.piece()));
        }
        let root = Node::in_game(game, with_certain_piece(rules, position), goal == Goal::Dig);
        let pace = pace.filter(|_| position.active().is_some());
        let reach = pace.map(|pace| Reach::at_pace(pace, game, judge.tick_price() > 0.0));
        let search =
            Self { reach: reach.unwrap_or_default(), ..Self::judged_by(judge, rules, root) };
        if goal == Goal::PerfectClears { search.with_solver() } else { search }
    }

    fn with_solver(mut self) -> Self {
        let mut moves = Vec::new();
        self.reach.list(&self.rules, &self.root.position, true, |placement| moves.push(placement));
        self.perfect = Some(Box::new(PerfectClears::new(&self.rules, self.root.position, moves)));
        self
    }

    pub(super) fn judged_by(judge: Judge, rules: &Rules, root: Node) -> Self {
        let position = &root.position;
        // The first use of hold takes a piece more. One is left spare, so that all lines are as long.
        let spare = usize::from(rules.hold() && position.hold().is_none());
        let depth = 1 + position.next_pieces().len().saturating_sub(spare);
        let mut frontiers = vec![Frontier::new(); depth + 1];
        frontiers[0].push(Line::EMPTY);
        Self {
            rules: rules.clone(),
            judge,
            root,
            reach: Reach::default(),
            perfect: None,
            frontiers,
            seen: FxHashMap::default(),
            standings: Standings::new(rules, position),
            branches: Branches::default(),
            nodes: 0,
        }
    }

    /// Allows only these first moves, say those that a [`Pace`](tetris_core::Pace) can reach. Any that the
    /// piece cannot reach at all are left out. What has been thought so far is forgotten.
    ///
    /// ```
    /// use tetris_core::{Game, Rules};
    /// use tetris_search::bot::{Budget, Search};
    ///
    /// let game = Game::new(Rules::guideline(), 1);
    /// let (rules, position) = (game.rules(), game.position());
    /// let mut search = Search::new(rules, &position).with_first_moves(&position.hold_placements(rules));
    /// search.think(Budget::nodes(1_000));
    /// assert!(search.plans().all(|plan| plan.first().uses_hold()));
    /// ```
    #[must_use]
    pub fn with_first_moves(self, moves: impl IntoIterator<Item = Placement>) -> Self {
        let (rules, position) = (&self.rules, &self.root.position);
        let is_legal = |&placement: &Placement| position.path(rules, placement).is_ok();
        let first_moves = Some(moves.into_iter().filter(is_legal).collect());
        let reach = Reach { first_moves, ..self.reach };
        let search = Self { reach, ..Self::judged_by(self.judge, rules, self.root) };
        if self.perfect.is_some() { search.with_solver() } else { search }
    }

    /// Plans no tuck after the first move, for a player who can only drop pieces straight down. Call it before
    /// thinking, and give that player's first moves to [`Search::with_first_moves`]. Make the search under rules
    /// with no spins, or it will still build for them.
    #[must_use]
    pub fn with_straight_drops(mut self) -> Self {
        self.reach.drops_only = true;
        if let Judge::Stacking(stacking) = &self.judge {
            self.judge = Judge::Stacking(stacking.for_straight_drops());
        }
        self
    }

    /// Thinks until the budget is spent, or nothing is left to try. Each call goes on from the last,
    /// though one long call does a little better than many short ones.
    ///
    /// However small the budget, one line is followed to its end. That takes some hundreds of nodes.
    pub fn think(&mut self, budget: Budget) {
        let meter = budget.meter(self.nodes);
        if let Some(perfect) = &mut self.perfect {
            while !perfect.is_finished() && meter(self.nodes) > 0 {
                self.nodes += perfect.step(&self.rules);
            }
            if perfect.best().is_some() {
                return self.sweep(&|_| 0);
            }
        }
        loop {
            self.sweep(&meter);
            if self.is_finished() || meter(self.nodes) == 0 {
                return;
            }
        }
    }

    /// The best plan so far. There is none before [`Search::think`], or if no piece can be placed.
    pub fn plan(&self) -> Option<Plan> {
        self.plans().next()
    }

    /// The best plan for each first move, best first. Moves that looked poor have short plans.
    pub fn plans(&self) -> impl Iterator<Item = Plan> + '_ {
        let plan =
            |(line, value): (Line, f32)| Plan { moves: line.moves(&self.rules).collect(), value };
        let solved = self.perfect.as_ref().and_then(|perfect| perfect.best());
        let is_other = move |plan: &Plan| solved.is_none_or(|(first, _)| first != plan.first());
        let solved = solved.map(|(first, chance)| Plan { moves: vec![first], value: chance });
        let others = self.standings.ranked().into_iter().map(plan).filter(is_other);
        let mut plans = solved.into_iter().chain(others).peekable();
        let can_wait = plans.peek().is_some_and(|best| self.reach.can_wait.contains(&best.first()));
        plans.take_while(move |_| !can_wait)
    }

    /// The loss from which a review calls a move a mistake.
    pub(crate) fn mistake(&self) -> f32 {
        self.judge.mistake()
    }

    /// A new search of the same position, for this first move alone. It need not be in the pace's reach.
    pub(crate) fn only(&self, first: Placement) -> Self {
        let reach =
            Reach { first_moves: Some(vec![first]), can_wait: Vec::new(), ..self.reach.clone() };
        Self { reach, ..Self::judged_by(self.judge.clone(), &self.rules, self.root) }
    }

    /// How much it has thought, in the [nodes](Budget::nodes) of a budget.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether more thinking would change nothing.
    pub fn is_finished(&self) -> bool {
        match &self.perfect {
            Some(perfect) if !perfect.is_finished() => false,
            Some(perfect) if perfect.best().is_some() => true,
            _ => self.frontiers.iter().all(Frontier::is_empty),
        }
    }

    /// Goes on from the best lines of each length in turn, for an equal share of what budget is left.
    fn sweep(&mut self, meter: &impl Fn(u64) -> u64) {
        for length in 0..self.frontiers.len() {
            let left = meter(self.nodes);
            let for_later = left - left / (self.frontiers.len() - length) as u64;
            for _ in 0..WIDEST_SWEEP {
                if !self.expand(length) || meter(self.nodes) <= for_later {
                    break;
                }
            }
        }
    }

    /// Goes on from the best waiting line of this length. Returns false if none waits.
    pub(super) fn expand(&mut self, length: usize) -> bool {
        let Some((line, node)) = self.take_best(length) else { return false };
        if length + 1 == self.frontiers.len() {
            self.guess(&line, &node);
            return true;
        }
        let branches = self.branches.of(&self.rules, &self.judge, &line, &node, &self.reach);
        self.nodes += branches.len() as u64 * self.judge.effort();
        for branch in branches {
            let depth = match branch.ending {
                None => length as u8 + 1,
                Some(GameOver::LastLevel) => WON,
                Some(_) => length as u8,
            };
            let ticks = if length == 0 { self.reach.ticks_taken(branch.placement) } else { 0 };
            let delay = self.judge.tick_price() * ticks as f32;
            let mut line = line.then(branch.placement, branch.score - delay, branch.earned - delay);
            self.standings.note(&mut line, depth);
            if branch.ending.is_none() {
                self.frontiers[length + 1].push(line);
            }
        }
        true
    }

    /// The best waiting line of this length and its position, passing over those to positions that a
    /// better line has reached.
    pub(super) fn take_best(&mut self, length: usize) -> Option<(Line, Node)> {
        if self.seen.len() >= MOST_SEEN {
            self.seen.clear();
        }
        loop {
            let (line, mut node) = (self.frontiers[length].pop()?, self.root);
            line.moves(&self.rules).for_each(|placement| _ = node.play(&self.rules, placement));
            let most = self.seen.entry(node.key()).or_insert(f32::MIN);
            if line.earned > *most {
                *most = line.earned;
                return Some((line, node));
            }
        }
    }

    /// The best line that reaches the game's end, if any does.
    #[cfg(feature = "tuner")]
    pub(super) fn winning_line(&self) -> Option<Line> {
        self.standings.winning_line()
    }

    /// Tries a line that has used every known piece with each that could come next.
    fn guess(&mut self, line: &Line, node: &Node) {
        let mut scores = [line.earned - self.judge.loss(); 7];
        for piece in
            Piece::ALL.into_iter().filter(|piece| self.standings.chances[piece.index()] > 0.0)
        {
            let (mut node, best) = (*node, &mut scores[piece.index()]);
            node.position.supply(&self.rules, piece);
            let branches = self.branches.of(&self.rules, &self.judge, line, &node, &self.reach);
            self.nodes += branches.len() as u64 * self.judge.effort();
            *best = branches.iter().fold(*best, |best, branch| best.max(branch.score));
        }
        self.standings.note_guesses(line, scores);
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Search");
        fields.field("nodes", &self.nodes).field("plan", &self.plan()).finish_non_exhaustive()
    }
}

/// If only one kind of piece is left in the bag, that is as good as another preview. It must not be what
/// hold would bring now, since a game lists no placements for a piece that it has not shown.
fn with_certain_piece(rules: &Rules, mut position: Position) -> Position {
    let hold_would_bring_it =
        rules.hold() && position.hold().is_none() && position.next_pieces().len() == 0;
    let mut left = Piece::ALL.into_iter().filter(|&piece| position.left_in_bag(piece) > Some(0));
    if let (Some(piece), None, Some(_)) = (left.next(), left.next(), position.active())
        && !hold_would_bring_it
    {
        position.supply(rules, piece);
    }
    position
}
