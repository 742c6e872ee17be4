"""firefox.py PAGE...              checks that each player opens, paints and plays to its end in headless Firefox
firefox.py --live PAGE PROGRAM  checks that a live page runs there, and shows the native program's hash"""
import json
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

PREFERENCES = {"browser.dom.window.dump.enabled": True, "network.dns.disabled": True,
               "network.captive-portal-service.enabled": False, "network.connectivity-service.enabled": False}

# Goes before the player's script, so that it hears that script's errors. dump() writes to Firefox's output.
PLAYER_PROBE = """<script>
const faults = [];
addEventListener('error', event => faults.push(event.message));
addEventListener('load', async () => {
  const part = id => document.getElementById(id), frame = () => new Promise(requestAnimationFrame);
  const look = () => {
    const {width, height} = part('stage'), {data} = part('stage').getContext('2d').getImageData(0, 0, width, height);
    return {step: part('step').textContent, colours: new Set(new Uint32Array(data.buffer)).size};
  };
  const press = async key => {
    document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
    await frame(), await frame();
  };
  const opened = look();
  await press('Home');
  const first = look();
  for (const key of ']] ') await press(key);
  while (part('play').textContent === 'Pause' && faults.length === 0) await frame();
  const ended = look();
  await press('n');
  dump(`\\nREPORT ${JSON.stringify({faults, opened, first, ended, picked: !part('agent').hidden,
                                   webgl: typeof webgl === 'object' && webgl !== null})}\\n`);
});
</script>"""

LIVE_PROBE = """<script>
location.hash = 'seed=7&steps=40';
const faults = [];
addEventListener('error', event => faults.push(event.message));
addEventListener('load', async () => {
  const text = id => document.getElementById(id).textContent;
  while (!text('report') && !text('problem') && faults.length === 0) await new Promise(requestAnimationFrame);
  dump(`\\nREPORT ${JSON.stringify({faults, problem: text('problem'), report: text('report')})}\\n`);
});
</script>"""


def watch(page: Path, probe: str) -> dict[str, Any]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        probed = Path(folder, "page.html")
        probed.write_text(page.read_text("utf-8").replace("<body>", "<body>" + probe, 1), "utf-8")
        Path(folder, "user.js").write_text(
            "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()))
        with subprocess.Popen(["firefox-esr", "--headless", "--no-remote", "--profile", folder, probed.as_uri()],
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as firefox:
            limit = threading.Timer(120, firefox.kill)
            limit.start()
            report = next((line for line in firefox.stdout if line.startswith("REPORT ")), None)
            limit.cancel()
            firefox.terminate()
    if report is None:
        raise SystemExit(f"{page}: Firefox did not play it to its end")
    return json.loads(report.removeprefix("REPORT "))


def check_player(page: str) -> None:
    seen = watch(Path(page), PLAYER_PROBE)
    opened, first, ended = seen["opened"], seen["first"], seen["ended"]
    is_painted = min(opened["colours"], ended["colours"]) > 50
    if seen["faults"] or not (is_painted and seen["picked"] and first["step"] != ended["step"] == opened["step"]):
        raise SystemExit(f"{page}: {seen}")
    print(f"{page} plays to {ended['step']}, with {'WebGL' if seen['webgl'] else 'the canvas'}")


def check_live(page: str, program: str) -> None:
    seen = watch(Path(page), LIVE_PROBE)
    native = subprocess.run([program, "--seed", "7", "--steps", "40", "--hash", "--no-output"],
                            capture_output=True, text=True, check=True).stdout.splitlines()[-1]
    if seen["faults"] or seen["problem"] or seen["report"].splitlines()[-1] != native:
        raise SystemExit(f"{page}: {seen}, where the native program has {native}")
    print(f"{page} runs to the native {native}")


def main(words: list[str]) -> None:
    if len(words) == 3 and words[0] == "--live":
        check_live(words[1], words[2])
    elif words and "--live" not in words:
        for page in words:
            check_player(page)
    else:
        raise SystemExit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
