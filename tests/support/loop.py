import asyncio
from concurrent.futures import ThreadPoolExecutor


def run_apart(coroutine):
    """`asyncio.run` on another thread: after a browser test, Playwright has a loop running on this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()
