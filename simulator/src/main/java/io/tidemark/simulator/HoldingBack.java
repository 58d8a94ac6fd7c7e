package io.tidemark.simulator;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.simulator.engine.EngineModel.NOBODY;

import io.tidemark.core.EventTime;
import io.tidemark.simulator.engine.EngineModel;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Counts for how long, and for how many records, each partition held the watermark back. */
final class HoldingBack {
  /*
   * A wait is charged once it is clear whose it was. While several partitions have sent nothing, it
   * goes to the last of them to send.
   *
   * Without arrival times, a partition whose times are ahead makes the clock jump: with its first
   * record, or with one that it sends while it is the holder. Nobody waited for it during a jump.
   * The part that lies beyond the slowest partition's times goes to that one. Jitter and pauses
   * make such jumps too, so they are moved only if a partition was really seen to run behind the
   * clock.
   */

  private static final long LEAST_SKEW_MILLIS = 30_000;

  private static final class Account {
    long greatest = NO_TIME;
    long millis;
    long records;
    long jumps;
  }

  private final EngineModel engine;
  private final Account[] accounts;
  private int holder;
  private long openMillis;
  private long openJumped;
  private long openRecords;
  private boolean skewed;

  HoldingBack(EngineModel engine, int partitions) {
    this.engine = engine;
    accounts = Stream.generate(Account::new).limit(partitions).toArray(Account[]::new);
    holder = engine.holder();
  }

  /** The clock moves on, towards a record of this partition. */
  void pass(long millis, int partition, boolean byArrival) {
    openMillis = EventTime.plus(openMillis, millis);
    if (!byArrival && (partition == holder || accounts[partition].greatest == NO_TIME)) {
      openJumped = EventTime.plus(openJumped, millis);
    }
  }

  void afterTimer(long clock) {
    if (engine.holder() != holder) {
      handOver(clock);
    }
  }

  void afterRecord(int partition, long time, long clock) {
    if (time > accounts[partition].greatest) {
      accounts[partition].greatest = time;
      skewed |= Disorder.difference(clock, time) >= LEAST_SKEW_MILLIS;
    }
    openRecords++;
    handOver(clock);
  }

  /** These records changed nothing. */
  void afterQuietRecords(int records, long clock) {
    openRecords += records;
    handOver(clock);
  }

  /** That of the partition, or for {@code NOBODY} of any. */
  long greatestTime(int partition) {
    return partition == NOBODY
        ? Arrays.stream(accounts).mapToLong(account -> account.greatest).max().orElse(NO_TIME)
        : accounts[partition].greatest;
  }

  /** Charges a wait that has not ended, too. */
  List<Outcome.HeldBack> finish() {
    charge();
    return Arrays.stream(accounts)
        .map(each -> new Outcome.HeldBack(each.millis + (skewed ? each.jumps : 0), each.records))
        .toList();
  }

  private void handOver(long clock) {
    int next = engine.holder();
    if (next == NOBODY || holder == NOBODY) {
      charge();
    } else if (accounts[next].greatest != NO_TIME) {
      if (openJumped > 0 && next != holder) {
        long beyond = Disorder.difference(clock, accounts[next].greatest);
        long jump = Math.max(0, Math.min(beyond, openJumped));
        accounts[next].jumps += jump;
        accounts[holder].jumps -= jump;
      }
      charge();
    }
    holder = next;
  }

  private void charge() {
    if (holder != NOBODY) {
      accounts[holder].millis += openMillis;
      accounts[holder].records += openRecords;
    }
    openMillis = 0;
    openJumped = 0;
    openRecords = 0;
  }
}
