#include <algorithm>
#include <tropism/app/detail/option_table.hpp>
#include <tropism/app/detail/words.hpp>
#include <tropism/detail/read_real.hpp>
#include <tropism/detail/text.hpp>
#include <utility>

namespace tropism::detail::app {

using Words = std::vector<std::string>;

namespace {

void require_allowed(const Option& option, const std::string& word) {
  if (option.type == Option::Type::choice) option.place_of(word);
  if (option.type == Option::Type::colour)
    for (const float channel : channels_of(option.name, word))
      if (channel < 0 || channel > 1)
        fail({option.name, " needs channels from 0 to 1, as in 1,0.5,0, not '", word, "'"});
  const std::optional<double> number = read_real(word);
  if (!number) return;
  if (option.type == Option::Type::real && std::isnan(*number))
    fail({option.name, " needs a number, not '", word, "'"});
  if (option.footprint && *number < 0) fail({option.name, " cannot be negative, as ", word, " is"});
  if (option.footprint) option.footprint->require(option.name + ' ' + word, *number);
  const double low = option.low, high = option.high;
  if ((low > -HUGE_VAL || high < HUGE_VAL) && !(*number >= low && *number <= high))
    fail({option.name, " must be ", range_text(low, high), ", not ", word});
}

}  // namespace

Words Option::words() const {
  if (given.empty() || is_off()) return presets;
  return type == Type::list ? given : Words{given.back()};
}

std::size_t Option::place_of(const std::string& word) const {
  const auto found = std::find(choices.begin(), choices.end(), word);
  if (found == choices.end())
    fail({name, " needs one of ", joined(choices, "|"), ", not '", word, "'"});
  return static_cast<std::size_t>(found - choices.begin());
}

bool Option::agrees(const Words& others) const {
  const Words& before = others.empty() ? presets : others;
  if (type == Type::list) return words() == before;
  const std::string now = words().back();
  if (now == before.back()) return true;
  if (type == Type::flag) return truth_of(name, now) == truth_of(name, before.back());
  if (type == Type::colour) return channels_of(name, now) == channels_of(name, before.back());
  return type == Type::real && read_real(now) == read_real(before.back());
}

void Option::assign() const {
  if (type == Type::list) {
    *static_cast<Words*>(variable) = words();
  } else {
    read(*this, words().back());
  }
}

void Option::set(Words values, Source from) {
  Option next = *this;
  next.given = std::move(values);
  next.source = from;
  const std::string word = next.given.back();
  try {
    next.assign();
    if (!next.agrees({})) require_allowed(next, word);
  } catch (const Error&) {
    assign();
    throw;
  }
  *this = std::move(next);
}

Option& OptionTable::add(const std::string& name, const std::string& help, Option option) {
  option.name = name;
  option.help = help;
  option.group = group_;
  return options_.emplace_back(std::move(option));
}

void OptionTable::describe(const std::string& name, const std::string& help, double low,
                           double high) {
  descriptions_.push_back({name, help, low, high});
}

void OptionTable::add_slider(const std::string& name, double low, double high) {
  sliders_.push_back({name, "", low, high});
}

void OptionTable::settle_names() {
  std::vector<const void*> variables;
  Words names = {"--help"};
  for (const Option& option : options_) {
    if (option.is_automatic) continue;
    if (is_among(option.name, names))
      fail({"the program has two options named ", option.name, "; give its own another name"});
    names.push_back(option.name);
    variables.push_back(option.variable);
  }
  std::vector<Option> kept;
  for (Option& option : options_) {
    if (option.is_automatic) {
      if (is_among(option.variable, variables)) continue;
      const std::string other = "--model" + option.name.substr(1);
      for (int copy = 1; is_among(option.name, names); ++copy)
        option.name = copy == 1 ? other : join({other, "-", copy});
      names.push_back(option.name);
      variables.push_back(option.variable);
    }
    kept.push_back(std::move(option));
  }
  options_ = std::move(kept);
}

Option& OptionTable::described_by(const Description& description, const char* function) {
  const auto& [name, help, low, high] = description;
  Option* option = find(name);
  if (option == nullptr) fail({function, " names ", name, ", which is not an option"});
  const bool is_number = option->type == Option::Type::whole || option->type == Option::Type::real;
  if (!(low <= high) || (!is_number && (low > -HUGE_VAL || high < HUGE_VAL)))
    fail({function, " gives ", name, " a range that it cannot have"});
  return *option;
}

void OptionTable::finish() {
  settle_names();
  for (const Description& each : descriptions_) {
    Option& option = described_by(each, "describe()");
    option.help = each.help;
    if (each.low == -HUGE_VAL && each.high == HUGE_VAL) continue;  // it keeps any range that it has
    option.low = each.low;
    option.high = each.high;
  }
  for (const Description& each : sliders_) {
    Option& option = described_by(each, "slider()");
    option.slider_low = each.low;
    option.slider_high = each.high;
  }
  std::erase_if(options_, [this](const Option& option) { return is_among(option.name, refused_); });
  for (Option& option : options_)
    option.presets = option.type == Option::Type::list ? *static_cast<Words*>(option.variable)
                                                       : Words{option.show(option)};
}

const Option* OptionTable::find(std::string_view name) const {
  const auto found = std::find_if(options_.begin(), options_.end(),
                                  [name](const Option& option) { return option.name == name; });
  return found == options_.end() ? nullptr : &*found;
}

Option* OptionTable::find(std::string_view name) {
  return const_cast<Option*>(std::as_const(*this).find(name));
}

bool OptionTable::was_given(std::string_view name) const {
  const Option* option = find(name);
  return option != nullptr && option->source != Option::Source::preset && !option->is_off();
}

bool OptionTable::was_typed(std::string_view name) const {
  const Option* option = find(name);
  return option != nullptr && option->source == Option::Source::user && !option->is_off();
}

std::string OptionTable::model_options() const {
  std::string text;
  for (const Option& option : options_)
    if (option.group == "Model")
      for (const std::string& word : option.given) text += option.name + '\0' + word + '\0';
  return text;
}

void OptionTable::restore(std::string_view saved) {
  Words pairs;
  while (!saved.empty()) {
    pairs.emplace_back(saved.substr(0, saved.find('\0')));
    saved.remove_prefix((std::min)(pairs.back().size() + 1, saved.size()));
  }
  if (pairs.size() % 2 != 0) pairs.emplace_back();
  for (Option& option : options_) {
    if (option.group != "Model") continue;
    Words old;
    for (std::size_t i = 0; i < pairs.size(); i += 2)
      if (pairs[i] == option.name) old.push_back(pairs[i + 1]);
    if (option.given.empty()) {
      if (!old.empty()) option.set(old, Option::Source::file);
    } else if (!option.agrees(old)) {
      fail(
          {option.name, " differs from the checkpoint's, and --resume takes the model from there"});
    }
  }
}

std::string OptionTable::explain(const std::exception& error) const {
  if (dynamic_cast<const std::bad_alloc*>(&error) == nullptr) return error.what();
  std::string given;
  for (const Option& option : options_)
    if (!option.given.empty() && option.type == Option::Type::whole && option.name != "--seed")
      given += ' ' + option.name + ' ' + option.given.back();
  return given.empty() ? "out of memory" : "out of memory with" + given;
}

}  // namespace tropism::detail::app
