"""The examples, grouped by what people want to do, and described in the words that they would look for."""
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Example:
    name: str
    title: str
    manual: str  # a page of docs/, without .md, and perhaps a #heading
    description: str
    looks_like: str | None = None  # an example that is run for the picture, where this one needs more than a CPU
    options: dict[str, float] = field(default_factory=dict)  # for its picture and player, without their dashes
    parts: tuple[str, ...] = ()  # the formats in which its part can be downloaded
    plays: bool = True  # false if too few of its frames would fit in a player

    @property
    def arguments(self) -> list[str]:
        return [word for name, value in self.options.items() for word in (f"--{name}", str(value))]


@dataclass(frozen=True)
class Group:
    anchor: str
    title: str
    introduction: str
    examples: list[Example]
    icon: str | None = None  # the example whose picture stands for the group, if not the first


GROUPS = [
    Group("grow", "Grow plants and organic forms",
          "Generative art and procedural growth, from a few simple rules.", [
        Example("hello", "A first model", "tutorial",
                "Twigs fork at random and stop where they would touch. Start here: the whole program fits on one screen."),
        Example("branch-random", "Roots and branches", "growth#branching",
                "Shoots bend and fork at random, and spread like roots or lichen without running into each other."),
        Example("branch-3d", "A bush in 3D", "growth#branching",
                "The same growth in space. Turn it in the player, or give the twigs a thickness and 3D print them."),
        Example("branch-hex", "Branches on a honeycomb", "growth#branching",
                "Every bend is 60 degrees, so the branches spread over a hexagonal grid, which they make themselves."),
        Example("crossing-exact", "Branches that never cross", "growth#branching",
                "A shoot stops where it would cross another, and the rest fan out like seaweed or a river's delta."),
        Example("crossing-tolerant", "Branches that keep a gap", "growth#branching",
                "The same fan, like blood vessels, in which a shoot stops as soon as it comes close to another."),
        Example("differential-growth", "Differential growth", "your-own-models#differential-growth",
                "A loop gets longer and must keep clear of itself, so it folds like brain coral. One line for a pen plotter."),
        Example("aggregation", "Frost and dendrites", "your-own-models#diffusion-limited-aggregation",
                "Diffusion-limited aggregation (DLA): particles on a random walk stick where they touch, and build a crystal."),
        Example("l-system", "Plants from an L-system", "fractals#l-systems",
                "A Lindenmayer grammar and turtle graphics draw a fern-like plant, or any fractal whose rules you type in."),
        Example("tree", "A fractal tree", "fractals#trees",
                "A trunk forks again and again, with leaves at the tips. Each seed gives another tree."),
        Example("koch", "The Koch snowflake", "fractals#koch-curves",
                "The classic fractal curve: each line becomes four shorter ones, round after round."),
    ]),
    Group("make", "Design parts to laser cut or 3D print",
          "Fill an outline, a mesh or open space, and get DXF or SVG for a cutter, or STL or 3MF for a printer.", [
        Example("panel", "A perforated panel", "cutting",
                "Circle packing turns a photo into a halftone of holes inside your outline: a screen or facade for a laser cutter or CNC.",
                parts=("dxf", "svg")),
        Example("venation", "Leaf veins", "filling#space-colonisation",
                "Veins spread through any outline by space colonisation, as they do in a plant. Laser cut or engrave the leaf.",
                parts=("dxf", "svg")),
        Example("coral", "A coral to 3D print", "filling#space-colonisation",
                "Branches fill your mesh, or cover its surface, and come out as one watertight solid: a lamp, a vase or jewellery.",
                parts=("stl", "3mf")),
        Example("sphere-packing", "Sphere packing", "growth#sphere-packing",
                "Balls bud one from another and push each other apart, into winding chains and clumps of beads."),
        Example("rect-shrinking", "Blocks and building plots", "growth#rectangle-shrinking",
                "Rectangles scatter and shrink until each has a gap round it, like the site plan of a town."),
        Example("inspect", "Check a file first", "places",
                "See what the library reads from your SVG, DXF, STL, OBJ, CSV or image, and at what size, before you build on it."),
    ]),
    Group("people", "Simulate crowds, epidemics and societies",
          "People who each follow a simple rule, and what happens to them all.", [
        Example("evacuation", "Evacuation of a building", "crowds#the-evacuation-example",
                "Pedestrians find the shortest way out of your floor plan and queue at the exits. See the bottlenecks of a fire drill, and time it."),
        Example("crowd", "A crowd on a road", "steering#paths-and-fields",
                "Walkers follow a path and keep out of each other's way, like traffic on a ring road."),
        Example("epidemic", "An epidemic on a network", "networks#an-epidemic",
                "An SIR model: cases (red) infect their contacts (green), then recover (beige). Use a random social network or your own.",
                options={"count": 100, "links": 4, "period": 30, "seed": 9, "steps": 80}),  # this seed leaves nobody unlinked
        Example("contagion", "An outbreak on the move", "automata#among-agents",
                "A virus passes between birds that fly close together. Watch the counts of susceptible and infected."),
        Example("schelling", "Segregation", "models#schelling",
                "Schelling's model: a mild wish for neighbours like oneself is enough to divide a town."),
        Example("graph", "Lay out a network", "springs#links",
                "A force-directed graph that untangles itself as it grows. Links pull, and nodes push each other away."),
    ]),
    Group("biology", "Model cells, animals and ecosystems",
          "Biology and ecology: things that feed, divide, hunt and evolve.", [
        Example("colony", "A colony of cells", "diffusion#a-colony-that-starves",
                "Cells grow, divide and push, like bacteria or a tumour. Oxygen diffuses in from outside, and the core starves."),
        Example("slime", "Slime mould", "your-own-models#slime-mould",
                "Physarum: cells follow the trail that they lay, as ants follow pheromone, and gather into a web of veins."),
        Example("predator-prey", "Wolves, sheep and grass", "models#predator-prey",
                "The predator-prey model that NetLogo and Mesa users know, on a grid, with a plot of each population."),
        Example("hunt", "A food chain", "collisions#responses",
                "Predators chase prey, which graze. They move freely, and must catch a meal to eat it."),
        Example("lotka-volterra", "Population cycles", "models#lotka-volterra",
                "Prey are across and predators up. The Lotka-Volterra equations (blue) repeat their cycle, and individual animals (orange) drift by chance."),
        Example("braitenberg", "Robots that evolve", "collisions#responses",
                "Braitenberg vehicles have two eyes wired to two wheels. A genetic algorithm breeds those that find the light."),
    ]),
    Group("steer", "Move flocks, swarms and game characters",
          "Steering behaviours, which you combine to give birds, fish, drones or NPCs a way to move.", [
        Example("boids", "A flock of birds", "steering#boids",
                "Reynolds's boids: separation, alignment and cohesion make a swarm, or a murmuration of starlings."),
        Example("boids-3d", "A school of fish in 3D", "steering#boids",
                "Fish with a limited field of view swim together round the rocks in a tank."),
        Example("flow-field", "A flow field", "steering#paths-and-fields",
                "Particles ride a current, like wind or water, and their trails draw its streamlines."),
        Example("seek", "Chase and flee", "steering#the-other-policies",
                "Vehicles seek a target, swerve from a threat on the way, and slow down to arrive."),
        Example("wander", "Wandering", "steering#the-other-policies",
                "A smooth random walk, for a character with nowhere to go."),
        Example("obstacles", "Obstacle avoidance", "steering#obstacles",
                "Fish look ahead, and swerve round a field of rocks."),
        Example("walls", "Wall following", "steering#staying-in-and-on-a-place",
                "One kind hugs the shore of an island. The other turns away from the sides of its tank."),
        Example("turtles", "Turtles with pens", "steering#turtles",
                "A flock written as in Logo or NetLogo: face the others, turn a little, and go forward."),
        Example("live", "Inside your game loop", "output#a-live-window",
                "Boids flee the mouse in an SDL2 window, in real time. Copy this to embed a world in a game or an installation.",
                options={"frames": 300}, plays=False),
    ], icon="live"),
    Group("physics", "Add springs, cloth and collisions",
          "Physics for agents that hang together or bump into each other.", [
        Example("cloth", "Falling cloth", "springs#springs",
                "A sheet of fabric, made of Verlet particles and springs, drapes itself over a ball."),
        Example("rope", "A balloon on a rope", "springs#particles",
                "A chain of particles and springs sways in gusts of wind."),
        Example("bugs", "Collisions by outline", "collisions#shapes",
                "Beetles collide by their true shapes, legs and all, and the smaller turns away."),
        Example("box2d-toys", "Rigid bodies with Box2D", "springs#rigid-bodies-box2d",
                "Agents steer bodies in a physics engine. Each fish takes the colour of the last toy that it touched."),
    ]),
    Group("automata", "Explore cellular automata",
          "Grids of cells, each of which changes according to its neighbours.", [
        Example("life", "The Game of Life", "pattern-files",
                "Conway's Life and its relatives, from a random soup or from a pattern file, such as a glider gun in RLE."),
        Example("life-3d", "Life in 3D", "automata",
                "A Life-like rule on voxels, each with 26 neighbours, grows from a small soup."),
        Example("elementary", "Wolfram's rules", "automata",
                "Rule 30, rule 90, rule 110 or any of the 256 elementary automata, with time running down the page."),
        Example("automaton-1d", "An automaton of agents", "growth#an-automaton-of-agents",
                "A one-dimensional automaton with no grid: each cell is an agent that looks at those beside it."),
        Example("watercolour", "Watercolour", "automata",
                "Brushes paint flowers, and the paint bleeds wherever the paper is wet."),
    ]),
    Group("experiments", "Run experiments, and scale up",
          "Many runs for a chart that can be reproduced, or one very large run.", [
        Example("sweep", "A parameter sweep", "data#sweeps",
                "Hundreds of runs of Schelling's model, over settings and seeds, give one CSV table and its chart, as BehaviorSpace would."),
        Example("vicsek", "A phase transition", "data#vicseks-flock",
                "Vicsek's model of active matter: below a certain noise, all the particles go one way."),
        Example("flocking", "How fast is it?", "models#speed",
                "The flocking benchmark. Raise the count to a million agents, and time it on one core or all of them."),
        Example("flocking-gpu", "On a GPU", "gpu",
                "The same flocking model, unchanged, compiled with CUDA. It has not yet been tested on a GPU.", looks_like="flocking"),
        Example("flocking-mpi", "On a cluster", "mpi",
                "The same flocking model, unchanged, in parallel across MPI ranks.", looks_like="flocking"),
    ]),
]

EXAMPLES = {example.name: example for group in GROUPS for example in group.examples}
