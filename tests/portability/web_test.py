"""Live pages in Chromium, against the native programs. tests/portability/web builds both."""
import base64
import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path
from urllib.parse import parse_qs, quote

from browser import Browser, find_chromium

ROOT = Path(__file__).resolve().parents[2]
PAGES, PROGRAMS, OWN = (Path(os.environ[name]) for name in ("PAGES", "PROGRAMS", "OWN"))
NOW = "Number(command.textContent.match(/--steps (\\d+)/)?.[1])"
HAS_HASH = "report.textContent.includes('hash: ')"


class LivePage(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser(find_chromium())
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        problems, self.browser.problems = self.browser.problems, []
        self.assertEqual(problems, [])
        self.assertEqual([url for url in self.browser.requests if not url.startswith(("file:", "blob:"))], [])

    def open(self, name, address="", ready="command.textContent"):
        self.browser.send("Page.navigate", url="about:blank")
        self.browser.wait_for("location.href === 'about:blank'")
        self.browser.open((OWN if name == "moths" else PAGES) / f"{name}.html", fragment="#" + address)
        self.wait(ready)

    def wait(self, condition):
        self.browser.evaluate("globalThis.deadline = Date.now() + 60000")
        self.browser.wait_for(f"({condition}) || Date.now() > deadline")
        self.assertTrue(self.browser.evaluate(f"!!({condition})"), f"{condition}: {self.browser.text('#problem')}")

    def enter(self, name, value, event="change", control="document.getElementById('setting-%s')"):
        self.browser.evaluate(f"""Object.assign({control % name}, {{value: {json.dumps(value)}}})
                                        .dispatchEvent(new Event('{event}'))""")

    def address(self):
        return parse_qs(self.browser.evaluate("location.hash")[1:])

    def native(self, name, *words):
        program = (OWN if name == "moths" else PROGRAMS) / name
        return subprocess.run([program, *words], capture_output=True, text=True, check=False)

    def shown_words(self, name):
        words = shlex.split(self.browser.text("#command"))
        start = ["./moths"] if name == "moths" else ["examples/run", name]
        self.assertEqual(words[:len(start)], start)
        return words[len(start):]

    def is_repeated(self, name):
        """Whether the command line that is shown prints the hash that is shown."""
        self.wait(HAS_HASH)
        result = self.native(name, *self.shown_words(name), "--no-output")
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout.splitlines()[-1] == self.browser.text("#report").splitlines()[-1]

    def pause(self):
        self.browser.evaluate("player.play(false)")
        self.wait(HAS_HASH)

    def test_each_page_has_the_native_hash(self):
        for name in dict.fromkeys([*os.environ["EXAMPLES"].split(), "moths"]):
            with self.subTest(name):
                usage = self.native(name, "--help").stdout
                seed = "seed=7&" if "  --seed " in usage else ""
                self.open(name, seed + "steps=20" if "--steps" in usage else "", HAS_HASH)
                self.assertEqual(self.browser.text("#problem"), "")
                self.assertTrue(self.is_repeated(name))

    def test_the_address_gives_the_settings(self):
        self.open("boids", "seed=18446744073709551615&count=90&cohesion=-0.5&steps=12", HAS_HASH)
        self.assertEqual(self.shown_words("boids"),
                         "--seed 18446744073709551615 --steps 12 --count 90 --cohesion=-0.5 --hash".split())
        self.assertEqual(self.browser.text("#step"), "step 12 · 90 shapes")
        self.assertTrue(self.is_repeated("boids"))
        self.browser.evaluate("location.hash = 'count=40&steps=3'")
        self.wait("step.textContent === 'step 3 · 40 shapes'")

    def test_a_bad_address_is_only_text(self):
        markup = "<img src=x onerror=console.log(1)>"
        for address, reason in [("count=" + quote(markup), markup), (quote(markup) + "=1", markup),
                                ("out=a.svg", "--out is not a setting"), ("count=1%002", "zero byte"),
                                ("count=99999999999", "--count"), ("__proto__=1", "is not a setting"),
                                ("width=%ff%", "--width")]:
            with self.subTest(address):
                self.open("boids", address, f"{NOW} > 0")
                self.assertIn(reason, self.browser.text("#problem"))
                self.assertEqual(self.browser.evaluate("document.images.length"), 0)
                self.assertEqual(self.address(), {"seed": ["1"]})

    def test_a_setting_changes_the_run_and_a_restart_repeats_it(self):
        self.open("boids", "count=200", f"{NOW} > 20")
        self.enter("cohesion", "3", "input", "document.querySelector('[aria-label=\"--%s\"]')")
        self.wait("repeats.textContent.includes('changed as it ran')")
        self.assertEqual(self.address(), {"seed": ["1"], "count": ["200"], "cohesion": ["3"]})
        self.wait(f"{NOW} > {self.browser.evaluate(NOW) + 5}")
        self.pause()
        self.assertGreater(self.browser.evaluate(NOW), 25)
        self.assertFalse(self.is_repeated("boids"))
        unchanged = self.native("boids", "--count=200", f"--steps={self.browser.evaluate(NOW)}", "--hash", "--no-output")
        self.assertNotEqual(unchanged.stdout.strip(), self.browser.text("#report"))
        self.browser.click("#restart")
        self.wait(f"repeats.textContent.includes('repeats the run') && {NOW} > 5")
        self.pause()
        self.assertTrue(self.is_repeated("boids"))

    def test_a_count_a_seed_and_a_switch_start_again(self):
        self.open("flocking", "count=50", f"{NOW} > 0")
        self.enter("count", "70")
        self.wait("step.textContent.endsWith(' 70 shapes')")
        self.browser.click("#reseed")
        self.wait("!location.hash.includes('seed=1&')")
        self.browser.evaluate("document.getElementById('setting-shuffled').click()")
        self.wait(f"command.textContent.includes('--shuffled') && {NOW} > 5")
        self.pause()
        self.assertTrue(self.is_repeated("flocking"))
        self.browser.click("#reset")
        self.wait("!location.hash.includes('count')")

    def test_a_bad_value_shows_the_librarys_message(self):
        self.open("boids", "count=50", f"{NOW} > 0")
        for name, value in [("max-speed", "-1"), ("count", "many"), ("count", "0")]:
            self.enter(name, value)
            message = self.native("boids", f"--{name}={value}", "--no-output").stderr.strip().removeprefix("boids: ")
            self.assertIn(name[:3], message)
            self.wait(f"problem.textContent === {json.dumps(message)}")
            self.wait(f"{NOW} > {self.browser.evaluate(NOW) + 2}")
        self.pause()
        self.assertEqual(self.address(), {"seed": ["1"], "count": ["50"]})
        self.assertTrue(self.is_repeated("boids"))

    def test_a_still_is_drawn_again(self):
        self.open("koch", ready=HAS_HASH)
        first = self.browser.text("#report")
        self.enter("rounds", "2")
        self.wait(f"{HAS_HASH} && report.textContent !== {json.dumps(first)}")
        self.assertTrue(self.is_repeated("koch"))

    def test_a_slider_has_its_ends_and_typing_goes_beyond(self):
        def ends(name):
            return self.browser.evaluate(f"['min', 'max'].map(end => document.querySelector('[aria-label=\"{name}\"]')[end])")

        self.open("koch", ready=HAS_HASH)
        self.assertEqual(ends("--angle"), ["-90", "90"])
        self.open("l-system", "rounds=2&angle=200", HAS_HASH)
        self.assertEqual(ends("--angle"), ["0", "180"])
        self.assertIn("200", self.shown_words("l-system"))

    def test_a_sliders_own_end_moves_in_if_it_is_refused(self):
        self.open("boids", "count=50", f"{NOW} > 0")
        for name, least in (("cohesion", "0"), ("max-speed", "0.1"), ("count", "10")):
            self.enter(name, "0", "input", "document.querySelector('[aria-label=\"--%s\"]')")
            self.wait(f"location.hash.split('&').includes('{name}={least}') || !warning.hidden")
            self.assertEqual(self.browser.text("#problem"), "")

    def test_what_has_no_use_is_hidden(self):
        seen = "['play', 'speed', 'trails', 'plots'].filter(id => $(id).offsetHeight > 0)"
        self.open("koch", ready=HAS_HASH)
        self.assertEqual(self.browser.evaluate(seen), [])
        self.assertNotIn("step", self.browser.text("#step"))
        self.open("boids", "count=50&steps=3", HAS_HASH)
        self.assertEqual(self.browser.evaluate(seen), ["play", "speed", "trails"])

    def with_controls(self, options, script):
        """Runs `script` with the `input` and `show` of the first option, and the words that it has `given`."""
        sources = "".join((ROOT / "include/tropism/app/detail/web" / name).read_text() for name in ("address.js", "controls.js"))
        return self.browser.evaluate(f"""(() => {{ {sources}
            const options = {json.dumps([{"low": None, "high": None, **option} for option in options])};
            const form = document.createElement('div'), given = [];
            const show = addControl(form, options[0], words => given.push(...words), options);
            const input = form.querySelector('[aria-label]');
            {script}
        }})()""")

    def test_a_picker_shows_any_spelling_and_keeps_the_opacity(self):
        seen = self.with_controls([{"name": "--tint", "type": "colour"}], """
            return ['#3a8fd099', '00ff00', '1,0.5,0', '0,0,1,0.2'].map(word => {
              show([word]);
              const swatch = input.value;
              Object.assign(input, {value: '#ff0000'}).oninput();
              return [swatch, given.pop()];
            });""")
        self.assertEqual(seen, [["#3a8fd0", "#ff000099"], ["#00ff00", "#ff0000"], ["#ff8000", "#ff0000"], ["#0000ff", "#ff000033"]])

    def test_a_vector_has_one_span_and_typing_widens_it(self):
        wind = [{"name": f"--wind-{axis}", "type": "real", "presets": [preset]} for axis, preset in (("x", "0"), ("y", "-0.5"))]
        script = "return ['0', '-5', '0'].map(word => (show([word]), [input.min, input.max, input.value].join(' ')))"
        self.assertEqual(self.with_controls(wind, script), ["-2 2 0", "-10 10 -5", "-2 2 0"])
        self.assertEqual(self.with_controls(wind[:1], script), ["0 1 0", "-10 10 -5", "0 1 0"])
        wind[0].update(low=-1, high=3)
        self.assertEqual(self.with_controls(wind, script), ["-1 3 0", "-1 3 -1", "-1 3 0"])

    def test_a_refused_list_stays_to_be_corrected(self):
        self.open("l-system", "rounds=2", HAS_HASH)
        self.enter("rule", "X -> F[+X")
        self.wait("problem.textContent.includes('bracket')")
        self.assertEqual(self.browser.evaluate("document.getElementById('setting-rule').value"), "X -> F[+X")
        self.enter("rule", "X -> F[+X]-X")
        self.wait("command.textContent.includes('F[+X]-X')")
        self.assertTrue(self.is_repeated("l-system"))

    def test_a_long_run_takes_several_steps_a_frame(self):
        self.open("lotka-volterra", "steps=53", HAS_HASH)
        steps = self.browser.evaluate("film.frames.map(frame => frame.step)")
        self.assertEqual(steps[-1], 53)
        self.assertEqual([step for step in steps[:-1] if step % 5], [])

    def saved(self, extension):
        return base64.b64decode(self.browser.evaluate(f"""new Promise(resolve => {{
            player.download = blob => {{
              const reader = Object.assign(new FileReader(), {{onload: () => resolve(reader.result.split(',')[1])}});
              reader.readAsDataURL(blob);
            }};
            document.getElementById('save-{extension}').click();
        }})"""))

    def test_it_saves_the_native_files(self):
        for name in ("boids", "branch-random"):
            self.open(name, "steps=10", HAS_HASH)
            for extension in ("svg", "csv", "dxf"):
                with self.subTest(name=name, extension=extension), tempfile.TemporaryDirectory() as folder:
                    path = Path(folder) / f"a.{extension}"
                    self.native(name, "--steps", "10", "--out", path)
                    self.assertTrue(self.saved(extension) == path.read_bytes())

    def test_a_model_follows_the_pointer(self):
        def mean_x(along):
            self.open("moths", "steps=0")
            box = self.browser.evaluate("stage.getBoundingClientRect().toJSON()")
            self.browser.send("Input.dispatchMouseEvent", type="mouseMoved", x=along * box["width"], y=box["height"] / 2)
            self.browser.evaluate("speed.value = 8")
            self.enter("steps", "200")
            self.wait(f"{NOW} === 200")
            self.assertIn("changed as it ran", self.browser.text("#repeats"))
            heading, *rows = (line.split(",") for line in self.saved("csv").decode().splitlines())
            return sum(float(row[heading.index("x0")]) for row in rows) / len(rows)

        self.assertLess(mean_x(0.2), -30)
        self.assertGreater(mean_x(0.8), 30)

    def test_a_pointer_that_crosses_during_a_pause_changes_nothing(self):
        self.open("moths", "steps=5", HAS_HASH)
        for x in (300, 880):  # the picture, and the panel
            self.browser.send("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=200)
            self.browser.wait_for("true")
        self.enter("steps", "10")
        self.wait(f"{NOW} === 10")
        self.assertIn("repeats the run", self.browser.text("#repeats"))
        self.assertTrue(self.is_repeated("moths"))

    def test_the_page_answers_during_a_step_of_billions_of_pairs(self):
        self.open("boids", "count=100000&width=9000&height=9000&cohesion-radius=4000")
        self.browser.wait_for("state.isWaiting")
        self.browser.click("#keys")
        self.assertFalse(self.browser.evaluate("help.hidden"))
        self.assertEqual(self.browser.evaluate(NOW), 0)
        self.browser.evaluate("reset.click()")
        self.wait(f"step.textContent.endsWith(' 1,200 shapes') && {NOW} > 0")

    def test_the_page_for_boids_is_small(self):
        self.assertLess((PAGES / "boids.html").stat().st_size, 1_500_000)

    def test_examples_that_cannot_be_pages_are_refused(self):
        for name in ("hello", "live", "box2d-toys", "coral", "evacuation", "inspect", "panel", "venation",
                     "sweep", "vicsek", "flocking-gpu", "flocking-mpi"):
            result = subprocess.run([ROOT / "examples/run", "web", name], capture_output=True, text=True, check=False)
            self.assertEqual(result.returncode, 2)
            self.assertIn(f"{name} cannot be a live page: it ", result.stderr)


if __name__ == "__main__":
    unittest.main()
