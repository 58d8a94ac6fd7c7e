"""Writes the files beside it. Needs pyarrow, duckdb, polars, fastavro and cramjam.

Every file holds the twelve times of TIMES, so that one list checks them all.
"""
import datetime as dt
import decimal
import json
import os
import uuid

import cramjam
import duckdb
import fastavro._write_py as avro_writer
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

os.chdir(os.path.dirname(os.path.abspath(__file__)))
TIMES = [1773532795000 + ms for ms in
         (0, 1250, 700, 4000, 2999, 3000, 9500, 6100, 9500, 12001, 11001, 11000)]
MICROS = [t * 1000 + 999 for t in TIMES]
NANOS = [t * 1000000 + 999999 for t in TIMES]
SECONDS = [decimal.Decimal(t).scaleb(-3) for t in TIMES]
ISO = [(dt.datetime(1970, 1, 1) + dt.timedelta(milliseconds=t)).isoformat(timespec="milliseconds")
       + "Z" for t in TIMES]
DAYS, CLOCKS = zip(*(divmod(t, 86400000) for t in TIMES))
CITIES = ["Zürich", "Oslo"] * 6
UUIDS = [uuid.UUID(int=0xFEDCBA98765432100123456789ABCDEF - i % 2) for i in range(12)]
PAYLOADS = [json.dumps({"meta": {"at": t}, "city": c}) for t, c in zip(TIMES, CITIES)]
UTC_MICROS = pa.timestamp("us", "UTC")


def parquet(name, columns, **options):
    options = {"store_schema": False, "write_statistics": False, **options}
    pq.write_table(pa.table(columns), name + ".parquet", **options)


def two(first, second, kind):
    return pa.array([first, second] * 6, kind)


plain = {"id": list(range(12)), "time": pa.array(MICROS, UTC_MICROS), "city": CITIES}
for codec in ("none", "snappy", "gzip", "zstd", "lz4", "brotli"):
    parquet(codec, plain, compression=codec, row_group_size=5)
parquet("checksums", plain, compression="none", use_dictionary=False, write_page_checksum=True)
parquet("int96", {**plain, "time": pa.array(NANOS, pa.timestamp("ns"))},
        use_deprecated_int96_timestamps=True)
parquet("delta-v2", plain, data_page_version="2.0", use_dictionary=False, compression="zstd",
        column_encoding={"time": "DELTA_BINARY_PACKED", "city": "DELTA_BYTE_ARRAY"},
        data_page_size=1, write_batch_size=5)
parquet("split", plain, use_dictionary=False,
        column_encoding={"time": "BYTE_STREAM_SPLIT", "city": "DELTA_LENGTH_BYTE_ARRAY"})
parquet("no-rows", pa.table(plain).slice(0, 0))
pl.from_arrow(pa.table(plain)).write_parquet("polars.parquet")
arrow = pa.table(plain)
duckdb.sql("copy (from arrow) to 'duckdb.parquet'")
duckdb.sql("copy (from arrow) to 'duckdb-v2.parquet' (parquet_version v2, compression zstd)")

parquet("types", {
    "millis": pa.array(TIMES, pa.timestamp("ms", "UTC")),
    "micros": pa.array(MICROS, UTC_MICROS),
    "nanos": pa.array(NANOS, pa.timestamp("ns", "UTC")),
    "localMillis": pa.array(TIMES, pa.timestamp("ms")),
    "localMicros": pa.array(MICROS, pa.timestamp("us")),
    "localNanos": pa.array(NANOS, pa.timestamp("ns")),
    "day": pa.array(DAYS, pa.date32()),
    "clock": pa.array(CLOCKS, pa.time32("ms")),
    "long": TIMES,
    "double": [float(s) for s in SECONDS],
    "decimal": pa.array(SECONDS, pa.decimal128(13, 3)),
    "wide": pa.array(SECONDS, pa.decimal128(38, 20)),
    "text": ISO,
    "nested": [{"inner": {"at": t}} for t in TIMES],
    "payload": PAYLOADS,
    "tags": pa.array([[("a", 1), ("b", 2)]] * 12, pa.map_(pa.string(), pa.int32())),
    "early": two(-1, -1001, UTC_MICROS),
    "gaps": two(None, TIMES[0] * 1000, UTC_MICROS),
    "never": two(None, None, UTC_MICROS),
    "infinite": two(MICROS[0], 2**63 - 1, UTC_MICROS),
    "city": CITIES,
    "flag": two(True, False, pa.bool_()),
    "uuid": pa.array([u.bytes for u in UUIDS], pa.uuid()),
    "raw": two(b"\xff\x00", b"plain", pa.binary()),
    "uint32": two(2**32 - 1, 7, pa.uint32()),
    "uint64": two(2**64 - 1, 7, pa.uint64()),
    "float": two(0.7, 1773532928.0, pa.float32()),
    "price": two(decimal.Decimal("-0.05"), decimal.Decimal("12.30"), pa.decimal128(9, 2)),
}, store_decimal_as_integer=True)

# Rows 1 and 4 have no events, and the region follows the array.
BATCHES = [
    {"groups": groups and [{"events": [{"ts": TIMES[i]} for i in events], "name": name}
                           for name, events in groups],
     "other": [1, 2], "region": region}
    for region, groups in (("none", []), ("west", [("a", [0, 1]), ("empty", []), ("b", [2])]),
                           ("east", [("c", range(3, 9))]), ("none", None),
                           ("west", [("a", [9, 10, 11])]))]
parquet("lists", pa.Table.from_pylist(BATCHES), row_group_size=3)


def record(name, /, **fields):
    return {"type": "record", "name": name,
            "fields": [{"name": field, "type": kind} for field, kind in fields.items()]}


def logical(name, kind="long", **more):
    return {"type": kind, "logicalType": name, **more}


def array(items):
    return {"type": "array", "items": items}


def avro(name, schema, records, **options):
    with open(name + ".avro", "wb") as out:
        avro_writer.writer(out, schema, records, sync_marker=b"0123456789abcdef", **options)


def zstandard_block(encoder, block, level):
    """fastavro's own needs Python 3.14, or a backport."""
    encoder.write_bytes(bytes(cramjam.zstd.compress(block)))


avro_writer.BLOCK_WRITERS["zstandard"] = zstandard_block
event = record("Event", id="int", time=logical("timestamp-micros"), city=["null", "string"])
events = [{"id": i, "time": MICROS[i], "city": CITIES[i]} for i in range(12)]
for codec in ("null", "deflate", "snappy", "zstandard", "bzip2", "xz"):
    avro(codec, event, events, codec=codec, sync_interval=80)
avro("no-rows", event, [])
pl.DataFrame({"id": range(12), "time": pl.Series(MICROS).cast(pl.Datetime("us")),
              "city": CITIES}).write_avro("polars.avro")

avro("types", record(
    "Types",
    chain=record("Link", at="long", next=["null", "Link"]),
    millis=logical("timestamp-millis"), micros=logical("timestamp-micros"),
    nanos=logical("timestamp-nanos"), localMillis=logical("local-timestamp-millis"),
    localMicros=logical("local-timestamp-micros"), localNanos=logical("local-timestamp-nanos"),
    day=logical("date", "int"), clock=logical("time-millis", "int"), long="long", double="double",
    decimal=logical("decimal", "bytes", precision=13, scale=3),
    wide=logical("decimal", "bytes", precision=38, scale=20),
    text={"type": "string", "java-class": "java.lang.ProcessBuilder"},
    nested=["null", record("Outer", inner=record("Inner", at="long"))], payload="bytes",
    tags={"type": "map", "values": "long"}, pair=array("long"), either=["long", "string"],
    early=logical("timestamp-micros"), gaps=["null", logical("timestamp-micros")],
    never=["null", logical("timestamp-micros")], city="string", flag="boolean",
    uuid={**logical("uuid", "fixed"), "name": "Id", "size": 16}, raw="bytes", float="float",
    colour={"type": "enum", "name": "Colour", "symbols": ["RED", "BLUE"]},
), [{
    "chain": {"at": 0, "next": {"at": t, "next": {"at": 0, "next": {"at": 0, "next": None}}}},
    "millis": t, "micros": MICROS[i], "nanos": NANOS[i], "localMillis": t,
    "localMicros": MICROS[i], "localNanos": NANOS[i], "day": DAYS[i], "clock": CLOCKS[i],
    "long": t, "double": float(SECONDS[i]), "decimal": SECONDS[i], "wide": SECONDS[i],
    "text": ISO[i], "nested": {"inner": {"at": t}}, "payload": PAYLOADS[i].encode(),
    "tags": {"a": 1, "sent": t}, "pair": [5, t], "either": (t, ISO[i])[i % 2],
    "early": (-1, -1001)[i % 2], "gaps": (None, TIMES[0] * 1000)[i % 2], "never": None,
    "city": CITIES[i], "flag": i % 2 == 0, "uuid": UUIDS[i].bytes,
    "raw": (b"\xff\x00", b"plain")[i % 2], "float": (0.7, 1773532928.0)[i % 2],
    "colour": ("RED", "BLUE")[i % 2],
} for i, t in enumerate(TIMES)])
avro("lists", record(
    "Batch",
    groups=["null", array(record("Group", events=array(record("Event", ts="long")), name="string"))],
    other=array("int"), region="string"), BATCHES, sync_interval=40)

duckdb.sql("""
    copy (select (i % 2)::int p, ['k0', 'k1', 'ü2'][i % 3 + 1] k, if(i % 1000 = 999, null, 1773489600000 + i // 10000) t
          from range(1500000) r(i)) to 'long.parquet' (compression zstd)""")
