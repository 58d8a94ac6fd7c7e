#!/usr/bin/env bash
# Times replay and advise beside the DuckDB query that a user would write instead.
# Usage: scripts/speed.sh [ROWS [ROUNDS]]. It needs duckdb, and 125 bytes a row under $TMPDIR.
set -euo pipefail
rows=${1:-10000000}
rounds=${2:-3}
jar=${TIDEMARK_JAR:-$(cd "$(dirname "$0")/.." && pwd)/reports/target/tidemark.jar}
command -v duckdb >/dev/null || { echo "speed.sh needs duckdb; conda-forge has it as duckdb-cli" >&2; exit 2; }
[ -f "$jar" ] || { echo "$jar is missing; run mvn package -DskipTests" >&2; exit 2; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Ten events a millisecond from 100,000 keys. One in fifty is up to 8 s behind, and the rest up to 200 ms.
duckdb -c "
  create view events as
  select (i % 8)::int as shard, 'user-' || hash(i) % 100000 as k,
         1773489600000 + i // 10 - if(hash(7 * i) % 50 = 0, hash(3 * i) % 8000, hash(5 * i) % 200)::bigint as t,
         hash(11 * i) % 100000 / 100.0 as amount
  from range($rows) r(i);
  copy events to 'events.parquet';
  copy events to 'events.csv';
  copy (select * replace (strftime(epoch_ms(t), '%Y-%m-%dT%H:%M:%S.%gZ') as t) from events) to 'events.jsonl';"

query() {
  local time=t
  [ "$1" = jsonl ] && time='epoch_ms(t::timestamp)'
  duckdb -csv -noheader -c "
    select count(*) filter (where t - t % 60000 + 60000 <= newest - 5000)
    from (select t, max(t) over (rows unbounded preceding) as newest from (select $time as t from 'events.$1'))"
}

tidemark() {
  java -Xmx256m -jar "$jar" "$1" "events.$2" --time-column t --key-column k --engine flink --json "${@:3}"
}

# Adds the command's wall time to the file NAME, and leaves what it printed in NAME.out.
timed() {
  local TIMEFORMAT=%R
  { time "${@:2}" >"$1.out" 2>errors; } 2>>"$1" || { cat errors >&2; exit 1; }
}

# All take turns, so that they share the machine's swings.
for _ in $(seq "$rounds"); do
  for format in parquet csv jsonl; do
    timed "duckdb-$format" query "$format"
    timed "replay-$format" tidemark replay "$format" --window 1m --max-lateness 5s
    grep -q "\"dropped\":$(cat "duckdb-$format.out")," "replay-$format.out" || { echo "the answers differ on $format" >&2; exit 1; }
  done
  timed advise tidemark advise csv --window 1m --max-late 0.01%
  timed replay-sessions tidemark replay csv --session-gap 30s --max-lateness 5s
  timed advise-sessions tidemark advise csv --session-gap 30s --max-late 0.01%
done

median() { sort -n "$1" | sed -n "$(((rounds + 1) / 2))p"; }
ratio() { awk -v a="$(median "$1")" -v b="$(median "$2")" -v name="$1 over $2" 'BEGIN { printf "%-38s %6.2f s / %6.2f s = %.2f\n", name, a, b, a / b }'; }
for format in parquet csv jsonl; do ratio "replay-$format" "duckdb-$format"; done
ratio advise replay-csv
ratio replay-sessions replay-csv
ratio advise-sessions replay-sessions
