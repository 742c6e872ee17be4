// A live page's driver. It runs in worker.js, which writes a request to a file in memory, calls
// main() or tropism_answer(), and reads the reply from two more. A request is words, each ended by
// a zero byte. Each start has an instance of the program to itself.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <tropism/app/detail/driver.hpp>
#include <tropism/app/detail/results.hpp>
#include <tropism/app/detail/words.hpp>
#include <tropism/detail/read_real.hpp>
#include <tropism/io/csv.hpp>
#include <tropism/io/detail/files/opening.hpp>
#include <tropism/io/detail/files/whole_file.hpp>
#include <tropism/io/detail/player/frame.hpp>
#include <tropism/io/dxf.hpp>
#include <tropism/io/svg.hpp>
#include <utility>

namespace tropism::detail::app {

namespace {

using player::json_list;
using player::json_number;
using player::json_text;
using Request = std::vector<std::string>;

constexpr const char *request_file = "/request", *reply_file = "/reply", *bytes_file = "/bytes";
constexpr std::size_t largest_request = std::size_t{1} << 26;

Request read_request() {
  Request words(1);
  for (const char byte : read_whole_file(request_file, largest_request)) {
    if (byte == 0) {
      words.emplace_back();
    } else {
      words.back() += byte;
    }
  }
  words.pop_back();
  return words;
}

void put(const char* path, std::string_view bytes) {
  std::FILE* file = open_file(path, "wb");
  if (file == nullptr) fail({"cannot write ", path});
  const bool is_whole = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  if (std::fclose(file) != 0 || !is_whole) fail_for_memory();
}

/// The world and the options' variables are on main()'s stack, which must outlast the call. An
/// exception from JavaScript would run their destructors, but a trap unwinds nothing. The call is
/// hidden from the optimiser, which would otherwise drop the stores before it.
void leave_with_the_stack_kept() {
  void (*const volatile trap)() = [] { __builtin_trap(); };
  trap();
}

const char* json_truth(bool truth) { return truth ? "true" : "false"; }

/// A page has no files to read, and writes its own outputs.
bool has_control(const Option& option) {
  return option.is_kept && !option.is_input && option.group != "Output";
}

std::string json_option(const Option& option) {
  constexpr const char* types[] = {"flag", "whole", "real", "colour", "text", "choice", "list"};
  const double low = std::fmax(option.low, option.slider_low);
  const double high = std::fmin(option.high, option.slider_high);
  return join({R"({"name":)", json_text(option.name), R"(,"help":)", json_text(option.help),
               R"(,"type":")", types[static_cast<int>(option.type)], R"(","choices":)",
               json_list(option.choices, json_text), R"(,"low":)", json_number(low), R"(,"high":)",
               json_number(high), R"(,"presets":)", json_list(option.presets, json_text), "}"});
}

class PageDriver final : public Driver {
 public:
  explicit PageDriver(Program& program) : program_(program) {}

  /// The request is each option's name and a word for it, in turn.
  int guard(int /*argc*/, const char* const* /*argv*/, Callback<void()> body) override {
    reply([&]() -> std::string {
      program_.options.finish();
      const Request words = read_request();
      for (std::size_t at = 0; at + 1 < words.size(); at += 2) {
        Option& option = control_named(words[at]);
        Request given = option.given;
        given.push_back(words[at + 1]);
        option.set(given, Option::Source::user);
      }
      body();
      refuse_loop();
    });
    return 1;
  }

  void play(Model& model) override {
    model.make();
    model.remember_start();
    if (model.world_settings().seed != program_.world().seed && !is_usual("--seed"))
      fail({"--seed has no effect, as the world was not made from App::world()'s settings"});
    model_ = &model;
    put(reply_file, join({"{", introduction(), ",", frame(), "}"}));
    running = this;
    leave_with_the_stack_kept();
  }

  void record(const Scene& /*scene*/) override { refuse_loop(); }
  void write(const Scene& /*scene*/) override { refuse_loop(); }

  void answer() {
    reply([this] {
      const Request words = read_request();
      const std::string& verb = words.at(0);
      if (verb == "step") return step(words);
      if (verb == "set") return set(control_named(words.at(1)), words.at(2));
      if (verb == "save") return save(words.at(1));
      return report();
    });
  }

  static inline PageDriver* running = nullptr;

 private:
  [[noreturn]] static void refuse_loop() {
    fail({"this program has a loop of its own, and a page needs App::run() or App::simulate()"});
  }

  /// `members()` gives the inside of a JSON object.
  void reply(Callback<std::string()> members) const {
    try {
      put(reply_file, join({"{", members(), "}"}));
    } catch (const std::exception& error) {
      put(reply_file, join({R"({"error":)", json_text(program_.options.explain(error)), "}"}));
    }
  }

  bool is_usual(std::string_view name) const {
    const Option* option = program_.options.find(name);
    return option == nullptr || option->agrees({});
  }

  Option& control_named(const std::string& name) {
    Option* option = program_.options.find(name);
    if (option == nullptr || !has_control(*option)) fail({name, " is not a setting of this page"});
    return *option;
  }

  std::string introduction() const {
    std::vector<Option> controls = program_.options.all();
    std::erase_if(controls, [](const Option& option) { return !has_control(option); });
    const AppSettings& settings = program_.settings;
    return join({R"("about":)", json_text(program_.description), R"(,"isStill":)",
                 json_truth(program_.is_still), R"(,"pauses":)",
                 json_truth(settings.grows || settings.pauses), R"(,"finishes":)",
                 json_truth(settings.finishes), R"(,"followsPointer":)",
                 json_truth(program_.on_pointer != nullptr), R"(,"options":)",
                 json_list(controls, json_option)});
  }

  /// As in a terminal, where later steps are not taken.
  bool has_finished() const {
    return program_.settings.finishes && model_->now() != 0 && model_->is_at_rest();
  }

  std::string frame() {
    std::vector<player::Curve> series;
    const auto add = [&series](std::string_view name, double value) {
      series.push_back({std::string(name), {value}});
    };
    Plot plot(add);
    model_->series(plot);
    player::EncodedFrame encoded;
    model_->with_scene([&](const Scene& scene) {
      encoded = player::encode_frame(scene, program_.picture, std::move(series));
    });
    put(bytes_file, encoded.tracks);
    const bool has_died = program_.settings.grows && model_->is_at_rest();
    return join({R"("now":)", model_->now(), R"(,"seconds":)", seconds_, R"(,"hasFinished":)",
                 json_truth(has_finished()), R"(,"hasDied":)", json_truth(has_died), R"(,"frame":)",
                 encoded.description});
  }

  /// `step COUNT`, and if the pointer has a say, `X Y Z IS_INSIDE IS_DOWN`. It stops short rather
  /// than keep the next request waiting.
  std::string step(const Request& words) {
    using Clock = std::chrono::steady_clock;
    const auto number = [&words](std::size_t at) { return read_real(words.at(at)).value_or(0); };
    std::optional<Pointer> pointer;
    if (words.size() > 2)
      pointer = Pointer{Vec3(number(2), number(3), number(4)), number(5) != 0, number(6) != 0};
    const Clock::time_point start = Clock::now();
    double seconds = 0;
    for (auto left = std::llround(number(1)); left > 0 && seconds < 0.1 && !has_finished();
         --left) {
      if (pointer) program_.on_pointer(*model_, *pointer);
      if (pointer && !pointer->is_inside) pointer.reset();
      model_->step();
      seconds = std::chrono::duration<double>(Clock::now() - start).count();
    }
    seconds_ += seconds;
    return frame();
  }

  /// Changes the running world, unless that takes a new start. A switch or a word of the program's
  /// own does, as main() may have acted on it before play().
  std::string set(Option& option, const std::string& word) {
    using Type = Option::Type;
    const bool is_quantity =
        option.type == Type::real || option.type == Type::whole || option.type == Type::colour;
    const Option before = option;
    const auto assign_all = [this] {
      for (const Option& each : program_.options.all()) each.assign();
    };
    const auto undo = [&] {
      option = before;
      assign_all();
    };
    try {
      option.set({word}, Option::Source::user);
      assign_all();
      if ((is_quantity || option.is_automatic) && model_->apply()) return R"("isApplied":true)";
    } catch (const std::exception& error) {
      const std::string message = program_.options.explain(error);
      undo();
      throw Error(message);
    }
    undo();
    return R"("isApplied":false)";
  }

  std::string save(const std::string& format) {
    model_->with_scene([&](const Scene& scene) {
      if (format == "svg") write_svg(bytes_file, scene, program_.picture);
      if (format == "csv") write_csv(bytes_file, scene);
      if (format == "dxf") write_dxf(bytes_file, scene, {program_.picture.title, Units::mm});
    });
    return "";
  }

  std::string report() {
    model_->report();
    print_hash(model_->hash());
    std::fflush(stdout);
    return "";
  }

  Program& program_;
  Model* model_ = nullptr;
  double seconds_ = 0;  ///< that all the steps have taken
};

}  // namespace

std::unique_ptr<Driver> make_driver(Program& program) {
  return std::make_unique<PageDriver>(program);
}

extern "C" void tropism_answer() { PageDriver::running->answer(); }

}  // namespace tropism::detail::app
