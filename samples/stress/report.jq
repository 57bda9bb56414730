# Makes one $part of the report of `bench`: "engines", "against" or "plot". The input is an array of
# what the programs printed, each with the case's `name` and the `side` (build) that ran it. $plan
# has a line "TITLE|WHAT|CASE|OTHER_CASE" for each ratio to give.

def pad($width): " " * ([$width - length, 0] | max) // "";
def left($width): tostring | . + pad($width);
def right($width): tostring | pad($width) + .;

def fixed($places):
  if . == null then "-" else
    (. * pow(10; $places) | round | tostring) as $digits
    | (("0" * ($places + 1 - ($digits | length)) // "") + $digits)
    | .[:-$places] + "." + .[-$places:]
  end;

def over($other): if . == null or ($other // 0) == 0 then null else . / $other end;

# The run of each case with the least median, by the case's name.
def best($side):
  map(select(.side == $side)) | group_by(.name) | map(min_by(.ns_per_particle))
  | map((.name | split(":")) as [$engine, $scene, $count, $stage, $threads]
    | {key: .name, value: (. + {$engine, $scene, count: ($count | tonumber), $stage, $threads})})
  | from_entries;

def in_order: [.[]] | sort_by(.threads, .count, .scene) | .[];

def setting:
  (map(select(.renderer and .simd))[0] // {} | [.renderer, .simd, .upload] | map(values + ", ") | add)
  + "best median of \($runs)";

def ratios:
  $plan | split("\n") | map(split("|") | select(length == 4))
  | .[] | {title: .[0], what: .[1], first: .[2], second: .[3]};

def ratio_in($best):
  . as $ratio | $best[$ratio.first].ns_per_particle | over($best[$ratio.second].ns_per_particle);

def case_columns: "\(.scene | left(10)) \(.count | right(9)) \(.stage | left(5)) \(.threads | right(7))";
def case_heading: {scene: "scene", count: "count", stage: "stage", threads: "threads"} | case_columns;
def columns($width): map(right($width)) | join(" ");

def engines:
  best("this") as $best
  | setting, "",
    "engine \(case_heading) "
      + (["ns each", "ms median", "mean", "99th", "update", "pack", "bytes", "draws", "allocs"] | columns(9)),
    ($best | in_order | "\(.engine | left(6)) \(case_columns) " + ([
      (.ns_per_particle | fixed(2)),
      (.ms_per_frame // .ns_per_particle * .count / 1e6, .ms_mean, .ms_p99, .ms_update, .ms_pack | fixed(3)),
      (.bytes_per_particle | fixed(1)), .draw_calls // "-", .allocations // "-"] | columns(9))),
    "",
    (ratios | "\(.title | left(24)) \(.what | left(26)) "
      + (ratio_in($best) | if . then fixed(2) else "not run" end | right(8)));

# A ratio means little if the two builds did not have the same particles to work on.
def load_note($other):
  if $other and ((.live // 0) - ($other.live // 0) | fabs) > 0.01 * (.live // 0)
  then "  (other load: \($other.live) alive, not \(.live))" else "" end;

def against:
  best("this") as $this | best("other") as $other
  | setting, "",
    "\("" | left(34)) \("ns a particle" | right(17)) \("times faster" | right(26)) \("mean / median" | right(17))",
    "\(case_heading) " + (["other", "this", "frame", "update", "pack", "other", "this"] | columns(8)),
    ($this | in_order | . as $new | $other[.name] as $old | "\(case_columns) " + ([
      $old.ns_per_particle, .ns_per_particle,
      (("ns_per_particle", "ms_update", "ms_pack") as $key | $old[$key] | over($new[$key])),
      ($old, $new | .ms_per_frame as $median | .ms_mean | over($median))
    ] | map(fixed(2)) | columns(8)) + load_note($old)),
    ([ratios | select(ratio_in($this))] | select(length > 0)
      | "", "\("" | left(51)) \(["other", "this"] | columns(8))",
        (.[] | "\(.title | left(24)) \(.what | left(26)) "
          + ([ratio_in($other), ratio_in($this)] | map(fixed(2)) | columns(8))));

# Lines of "ENGINE COUNT COST" for the fountain, if it ran at more than one count.
def plot:
  [best("this")[] | select(.scene == "fountain" and .stage == "pack" and .threads == "1")]
  | select(map(.count) | unique | length > 1)
  | .[] | "\(.engine) \(.count) \(.ns_per_particle)";

if $part == "engines" then engines elif $part == "against" then against else plot end
