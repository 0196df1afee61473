/** The words of an address that are commonly shortened, each with its short form. */
export const SHORT_FORMS: ReadonlyMap<string, string> = new Map(
  `north:n south:s east:e west:w northeast:ne northwest:nw southeast:se southwest:sw street:st saint:st road:rd
   avenue:ave av:ave boulevard:blvd drive:dr lane:ln court:ct circle:cir place:pl terrace:ter parkway:pkwy
   highway:hwy trail:trl square:sq cove:cv alley:aly wy:way route:rte mount:mt fort:ft crossing:xing
   expressway:expy freeway:fwy turnpike:tpke plaza:plz point:pt heights:hts ridge:rdg creek:crk canyon:cyn
   mountain:mtn center:ctr grove:grv hollow:holw landing:lndg trace:trce bend:bnd springs:spgs
   first:1st second:2nd third:3rd fourth:4th fifth:5th sixth:6th seventh:7th eighth:8th ninth:9th tenth:10th`
    .split(/\s+/)
    .map((pair) => [pair.slice(0, pair.indexOf(':')), pair.slice(pair.indexOf(':') + 1)]),
);

export const UNIT_WORDS: readonly string[] = ['apartment', 'apt', 'unit', 'suite', 'ste'];
