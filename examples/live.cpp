// A world inside a host's own frame loop: boids in an SDL2 window, which flee the mouse.
// Needs: libsdl2-dev

#include <SDL.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <tropism/app.hpp>
#include <tropism/behaviors/boids.hpp>
#include <tropism/behaviors/steering/targets.hpp>

namespace tp = tropism;

using Boid = tp::BasicVehicle<2, float, tp::Separate, tp::Align, tp::Cohere, tp::Flee>;
constexpr int width = 1280, height = 720;  // of the world, in which a unit is a pixel
constexpr std::uint32_t night = 0x0f171f;

// The host. It knows nothing of the simulation.
class Window {
 public:
  Window() {
    check(window_ != nullptr && renderer_ != nullptr && texture_ != nullptr);
    SDL_RenderSetLogicalSize(renderer_.get(), width, height);
  }

  // Fades the last frame, which leaves trails.
  void begin_frame() {
    for (std::uint32_t& pixel : pixels_) pixel += (night >> 3 & 0x1f1f1f) - (pixel >> 3 & 0x1f1f1f);
  }

  void dot(int x, int y, std::uint32_t rgb) {
    pixels_[std::clamp(y, 0, height - 1) * width + std::clamp(x, 0, width - 1)] = rgb;
  }

  void end_frame() {
    check(SDL_UpdateTexture(texture_.get(), nullptr, pixels_.data(), 4 * width) == 0);
    SDL_RenderClear(renderer_.get());
    SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, nullptr);
    SDL_RenderPresent(renderer_.get());
  }

 private:
  static void check(bool succeeded) {
    if (!succeeded) throw std::runtime_error(std::string("SDL: ") + SDL_GetError());
  }

  template <class Thing>
  using Owner = std::unique_ptr<Thing, void (*)(Thing*)>;
  Owner<SDL_Window> window_{
      SDL_CreateWindow("tropism", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                       SDL_WINDOW_RESIZABLE),
      SDL_DestroyWindow};
  Owner<SDL_Renderer> renderer_{SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC),
                                SDL_DestroyRenderer};
  Owner<SDL_Texture> texture_{SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888,
                                                SDL_TEXTUREACCESS_STREAMING, width, height),
                              SDL_DestroyTexture};
  std::vector<std::uint32_t> pixels_ = std::vector<std::uint32_t>(width * height, night);
};

// Input reaches the agents through their settings, between steps. Returns false to quit.
bool read_input(tp::Flee& flee) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT) return false;
    if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE) return false;
    if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE)
      flee.range = 0;
    if (event.type == SDL_MOUSEMOTION) {
      flee.threat = tp::Vec2(event.motion.x, height - event.motion.y);
      flee.range = 110;
    }
  }
  return true;
}

int main(int argc, char** argv) {
  std::size_t count = 40'000;
  std::uint64_t frames = 0;
  tp::App app("live", "Boids in a window, which flee the mouse. Esc quits.");
  app.refuse("--steps");
  app.refuse_checkpoints();
  app.option("--count", count, "Boids", tp::Footprint::of<Boid>());
  app.option("--frames", frames, "Quit after this many; 0 waits for Esc");
  app.picture.background = tp::Colour::hex(night);

  return app.guard(argc, argv, [&] {
    tp::require_positive("--count", static_cast<double>(count));
    const Boid::Settings settings{.max_speed = 1.4,
                                  .max_force = 0.06,
                                  .size = 4,
                                  .steering = {{.radius = 3.5},
                                               {.radius = 8, .weight = 1.2},
                                               {.radius = 8},
                                               {.range = 0, .weight = 8}}};
    tp::World<Boid> world(app.world({.cell_size = 8, .space = tp::torus(width, height)}), settings);
    for (std::size_t i = 0; i < count; ++i) {
      const tp::Vec2 position = world.random().point_in(tp::Box2{{0, 0}, {width, height}});
      world.add(Boid(position.cast<float>(), world.random().direction().cast<float>()));
    }

    Window window;
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if (frames == 0 && (driver == "offscreen" || driver == "dummy"))
      throw std::runtime_error("there is no display; --frames N runs without one");

    const std::uint32_t start = SDL_GetTicks();
    while ((frames == 0 || world.now() < frames) &&
           read_input(world.settings().steering.get<tp::Flee>())) {
      world.step();
      window.begin_frame();
      for (const Boid& boid : world.storage())  // the world's own array: nothing is copied
        window.dot(static_cast<int>(boid.position[0]), static_cast<int>(height - boid.position[1]),
                   tp::heading_colour(boid.velocity).packed() >> 8);
      window.end_frame();
      app.record(world);
    }
    const auto done = static_cast<double>(world.now());
    std::printf("frames: %.0f, at %.1f a second\n", done,
                1000 * done / static_cast<double>(SDL_GetTicks() - start + 1));
    app.print_hash(world.hash());
    app.write(world);
  });
}
