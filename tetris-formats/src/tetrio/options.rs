//! A game's options: the numbers for the model, and the nearest rules of ours.

use tetris_core::{Mode, Rules, Turn};

use super::json::Json;
use crate::Error;

/// Options that change play in ways that the engine lacks, each with the value that changes nothing. One that
/// is not known at all is let through, and the stored results decide.
const FIXED: &str = "\
    kickset=\"SRS+\";bagtype=\"7-bag\";boardwidth=10;boardheight=20;boardbuffer=20;map=\"\";\
    are=0;lineclear_are=0;levels=false;masterlevels=false;locktime=30;lockresets=15;clutch=true;\
    allow_harddrop=true;infinite_hold=false;infinite_movement=false;stock=0;can_undo=false;\
    garbagecap=8;garbagecapincrease=0;garbageabsolutecap=0;garbageattackcap=0;garbagespeed=20;\
    garbagemultiplier=1;garbageblocking=\"combo blocking\";garbageholesize=1;usebombs=false;\
    combotable=\"multiplier\";roundmode=\"down\";b2bcharge_at=4;survivalmode=\"none\";zenith=false;\
    messiness_change=1;messiness_inner=0;messiness_timeout=0;messiness_nosame=false;messiness_center=false";

/// The soft drop factor that stands for instant.
pub(super) const INSTANT: f64 = 41.0;

/// A number that grows by `increase` a second, a frame at a time, once `margin` frames have passed.
#[derive(Clone, Copy)]
pub(super) struct Growing {
    pub(super) value: f64,
    increase: f64,
    margin: f64,
}

impl Growing {
    fn read(value: f64, increase: Json, margin: Json) -> Result<Self, Error> {
        Ok(Self {
            value,
            increase: increase.number_or(0.0, 1000)?,
            margin: margin.number_or(0.0, u32::MAX)?,
        })
    }

    pub(super) fn end_frame(&mut self, frame: u32) {
        if f64::from(frame + 1) > self.margin {
            self.value += self.increase / 60.0;
        }
    }

    /// As a rule has it: from which second, and by how many thousandths of `unit`.
    fn rule(self, unit: f64) -> [u16; 2] {
        match (self.increase * unit * 1000.0).round() as u16 {
            0 => [0, 0],
            step => [(self.margin / 60.0) as u16, step],
        }
    }
}

/// The player's own. Times are in frames.
pub(super) struct Handling {
    pub(super) das: f64,
    pub(super) arr: f64,
    pub(super) dcd: f64,
    pub(super) sdf: f64,
    pub(super) safelock: bool,
    pub(super) cancel: bool,
    pub(super) may20g: bool,
    pub(super) turns_on_entry: bool,
    pub(super) holds_on_entry: bool,
}

impl Handling {
    fn read(handling: Json) -> Result<Self, Error> {
        let [das, arr, dcd, sdf, safelock, cancel, may20g, irs, ihs] = handling
            .get(["das", "arr", "dcd", "sdf", "safelock", "cancel", "may20g", "irs", "ihs"])?;
        Ok(Self {
            das: das.number(1000)?,
            arr: arr.number(1000)?,
            dcd: dcd.number_or(0.0, 1000)?,
            sdf: sdf.number(1000)?,
            safelock: safelock.flag()?,
            cancel: cancel.flag()?,
            may20g: may20g.flag()?,
            turns_on_entry: irs.string()? == "hold",
            holds_on_entry: ihs.string()? == "hold",
        })
    }
}

pub(super) struct Options {
    pub(super) seed: f64,
    pub(super) no_szo: bool,
    /// In rows a frame.
    pub(super) gravity: Growing,
    pub(super) multiplier: Growing,
    pub(super) has_garbage: bool,
    /// Whether garbage rises a row at a time, and not all at a lock.
    pub(super) is_continuous: bool,
    pub(super) handling: Handling,
    pub(super) rules: Rules,
    pub(super) mode: Mode,
}

impl Options {
    pub(super) fn read(options: Json) -> Result<Self, Error> {
        options.each_field(&mut |name, value| {
            let usual =
                FIXED.split(';').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
            let is_usual =
                usual.map_or(!name.starts_with("messiness_"), |usual| usual == value.text);
            value.supported_as(name, is_usual)
        })?;
        let [seed, no_szo, handling, has_garbage, entry, objective, lines] = options.get([
            "seed",
            "no_szo",
            "handling",
            "hasgarbage",
            "garbageentry",
            "objective_type",
            "objective_count",
        ])?;
        let [g, g_increase, g_margin, increase, margin] =
            options.get(["g", "gincrease", "gmargin", "garbageincrease", "garbagemargin"])?;
        let gravity = Growing::read(g.number_or(0.02, 1000)?, g_increase, g_margin)?;
        let multiplier = Growing::read(1.0, increase, margin)?;
        let has_garbage = has_garbage.flag()?;
        entry.supported_if(matches!(&*entry.string()?, "" | "instant" | "continuous"))?;
        let goal = if objective.string()? == "lines" { lines.count(1_000_000)? } else { 0 };
        let number = seed.text.parse().ok().filter(|number: &f64| number.is_finite());
        Ok(Self {
            seed: number.ok_or_else(|| seed.is_not("a number"))?,
            no_szo: no_szo.flag()?,
            gravity,
            multiplier,
            has_garbage,
            is_continuous: entry.string()? == "continuous",
            handling: Handling::read(handling)?,
            rules: rules(options, gravity, has_garbage.then_some(multiplier))?,
            mode: if goal > 0 { Mode::sprint(goal) } else { Mode::Endless },
        })
    }
}

/// A league game's options give just [`Rules::league`]. With no `multiplier` there is no attack.
fn rules(options: Json, gravity: Growing, multiplier: Option<Growing>) -> Result<Rules, Error> {
    let [spins, half_turns, chaining, charging, base, perfect, perfect_chain, opener, bonus] =
        options.get([
            "spinbonuses",
            "allow180",
            "b2bchaining",
            "b2bcharging",
            "b2bcharge_base",
            "allclear_garbage",
            "allclear_b2b",
            "openerphase",
            "garbagespecialbonus",
        ])?;
    spins.supported_if(matches!(&*spins.string()?, "" | "T-spins" | "all-mini+"))?;
    let small = |option: Json, default: u8, most: u8| {
        let number = if option.is_null() { default.into() } else { option.count(u32::MAX)? };
        option.supported_if(number <= most.into()).map(|()| number as u8)
    };
    let turns = [Turn::Cw, Turn::Ccw, Turn::Half];
    let mut rules = Rules::league()
        .to_builder()
        .turns(if half_turns.flag()? { &turns } else { &turns[..2] })
        .all_spins(spins.string()? == "all-mini+")
        .gravity(&[(1e6 / (60.0 * gravity.value)).round() as u32])
        .gravity_growth(gravity.rule(60.0));
    let Some(multiplier) = multiplier else {
        rules = rules.attack([0; 5]).mini_attack([0; 4]).spin_attack([0; 4]).back_to_back_attack(0);
        rules = rules.multiplied_combos(false).perfect_extra_attack(0).garbage_clear_attack(0);
        return rules.surge_chain(0).build().map_err(Error::new);
    };
    rules = if charging.flag()? {
        rules.surge_loss(4 - small(base, 0, 4)?)
    } else {
        rules.surge_chain(0)
    };
    rules
        .growing_back_to_back(chaining.flag()?)
        .perfect_extra_attack(small(perfect, 10, u8::MAX)?)
        .perfect_is_difficult(small(perfect_chain, 0, 1)? == 1)
        .opener_locks(small(opener, 0, u8::MAX)?)
        .garbage_clear_attack(bonus.flag()?.into())
        .attack_growth(multiplier.rule(1.0))
        .build()
        .map_err(Error::new)
}
