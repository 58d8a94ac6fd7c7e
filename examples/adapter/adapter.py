"""An engine for `tidemark check -- python3 adapter.py`. The protocol is in docs/check.md.

To check your own engine, keep serve() and let Manager and Merger call it.
"""
import json
import sys

EARLIEST = -(2**63) + 1


def read_time(text):
    return None if text is None else int(text)


def write_time(time):
    return None if time is None else str(time)


class Manager:
    """The watermark of one partition."""

    def __init__(self, request):
        self.max_lateness = int(request["maxLateness"])
        self.min_advance = int(request["minAdvance"])
        self.max_future_skew = read_time(request["maxFutureSkew"])
        self.drops = request["latePolicy"] == "DROP"
        self.watermark = self.last_event_time = None
        self.late = self.future = 0

    def lift(self, candidate, min_advance):
        if self.watermark is None or candidate > self.watermark + min_advance:
            self.watermark = candidate

    def is_late(self, time, clock):
        if time is None:
            return False
        if self.max_future_skew is not None and time > clock + self.max_future_skew:
            self.future += 1
            return False
        self.last_event_time = time
        self.lift(max(time - self.max_lateness, EARLIEST), self.min_advance)
        return time < self.watermark

    def answer(self, op, request):
        late = []
        if op == "batch":
            times, clock = map(read_time, request["times"]), int(request["clock"])
            late = [index for index, time in enumerate(times) if self.is_late(time, clock)]
            self.late += len(late)
        elif op == "advance":
            self.lift(int(request["watermark"]), 0)
        elif op == "reset":
            self.late = self.future = 0
        return {
            "late": late,
            "watermark": write_time(self.watermark),
            "lastEventTime": write_time(self.last_event_time),
            "lateCount": self.late,
            "droppedCount": self.late if self.drops else 0,
            "futureCount": self.future,
        }


class Merger:
    """Many inputs, one output."""

    def __init__(self, request):
        self.latest = dict.fromkeys(request["ids"])
        self.idle = set()
        self.output = None

    def apply(self, op, request):
        """Returns False, having changed nothing, if the request is refused."""
        ids = [request["id"]] if "id" in request else request.get("ids", [])
        value = read_time(request.get("value"))
        wrong_id = any((id in self.latest) == (op == "add") for id in ids)
        if wrong_id or len(set(ids)) < len(ids) or (op == "watermark" and value is None):
            return False
        for id in list(self.latest) if op == "clear" else ids:
            self.idle.discard(id)
            if op == "idle":
                self.idle.add(id)
            elif op == "remove":
                del self.latest[id]
            elif op in ("add", "clear"):
                self.latest[id] = None
            elif op == "watermark" and (self.latest[id] is None or value > self.latest[id]):
                self.latest[id] = value
        return True

    def rank(self, id):
        """Orders inputs by their latest, with those that have sent nothing first."""
        return EARLIEST - 1 if self.latest[id] is None else self.latest[id]

    def answer(self, op, request):
        refused = not self.apply(op, request)
        holder = min((id for id in self.latest if id not in self.idle), key=self.rank, default=None)
        leader = max(self.latest, key=self.rank, default=None)
        target = self.latest.get(leader if holder is None else holder)
        rises = target is not None and (self.output is None or target > self.output)
        if rises:
            self.output = target
        return {
            "refused": refused,
            "emits": write_time(target if rises else None),
            "idle": holder is None,
            "holdingBack": holder,
        }


def serve():
    subject = None
    for line in sys.stdin:
        request = json.loads(line)
        op, reply = request["op"], {}
        if op == "hello":
            reply = {"protocol": 1, "supports": ["manager", "merger"]}
        elif op == "manager":
            subject = Manager(request)
        elif op == "merger":
            subject = Merger(request)
        else:
            reply = subject.answer(op, request)
        print(json.dumps({"seq": request["seq"], **reply}), flush=True)


if __name__ == "__main__":
    serve()
