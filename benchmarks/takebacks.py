"""One player takes a late move back as often as a room allows, and the room is then loaded cold. One run."""

from time import perf_counter

from app.room.requests import REQUESTS_IN_A_ROOM
from benchmarks.bystanders import bystanders
from benchmarks.contenders import on_sqlite
from benchmarks.figures import Rows, latencies, record
from benchmarks.plan import Plan
from benchmarks.wire import connected


async def takebacks(plan: Plan) -> Rows:
    script, file, rows = plan.script(0), plan.new_file(".db"), Rows()
    late = next(ply for ply, room in enumerate(script.rooms) if room.match and room.match.earlier) - 2
    async with on_sqlite(plan, file) as server, connected(server.port) as http:
        token = (await http.post("/api/players", '{"name":"Asha"}'))["token"]
        view = await http.post("/api/rooms", '{"first":"me","one_device":true,"takebacks":true}', token)
        room = f"/api/rooms/{view['id']}"
        async with bystanders(plan, server.port) as waits:
            for ply in (*range(late), *[late] * min(plan.size.takebacks, REQUESTS_IN_A_ROOM)):
                view = await http.post(
                    f"{room}/moves", f'{{"ply":{view["ply"]},"move":{script.moves[ply][1]}}}', token
                )
                if ply == late:
                    view = await http.post(f"{room}/takeback", f'{{"ply":{view["ply"]}}}', token)
    async with on_sqlite(plan, file) as server, connected(server.port) as http:
        await http.get("/api/me/rooms", token)  # so that the first request's own cost is not counted
        started = perf_counter()
        await http.get(room, token)
        cold = perf_counter() - started
    record(
        rows, "sqlite", {"another match's p99 ms": latencies(waits)["p99 ms"], "cold room ms": cold * 1000}
    )
    return rows
