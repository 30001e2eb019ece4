#include "session/model_names.h"

#include "base/text/text.h"

namespace wi {
namespace {

/// Returns `name` without the first of `endings` that it has. In an ending, '#' stands for any digit.
std::string_view without_ending(std::string_view name, std::initializer_list<std::string_view> endings) {
  const auto fits = [](char wanted, char given) {
    return wanted == '#' ? given >= '0' && given <= '9' : wanted == given;
  };
  for (const std::string_view ending : endings) {
    if (name.size() > ending.size() &&
        std::ranges::equal(ending, name.substr(name.size() - ending.size()), fits))
      return name.substr(0, name.size() - ending.size());
  }
  return name;
}

}  // namespace

std::vector<ModelSpelling> spellings_of(std::string_view model) {
  const std::string logged = ascii_lowercase(trim(model));
  std::vector<ModelSpelling> spellings{{logged}};
  std::string_view name = logged;
  bool has_lost_region = false;
  const auto shorten_to = [&](std::string_view shorter) {
    if (shorter.empty() || shorter == name) return;
    name = shorter;
    spellings.push_back({std::string(name), has_lost_region});
  };

  shorten_to(without_ending(name, {"[#m]", "[###k]"}));
  shorten_to(name.substr(name.rfind('/') + 1));
  constexpr std::string_view kBedrockMaker = "anthropic.";
  if (const std::size_t maker = name.find(kBedrockMaker);
      maker == 0 || (maker != std::string_view::npos && name[maker - 1] == '.')) {
    has_lost_region = !name.starts_with("global.");
    shorten_to(without_ending(name.substr(maker + kBedrockMaker.size()), {"-v#:#", "-v#"}));
  }
  // Relays put "-thinking" before a date as well as after it.
  shorten_to(without_ending(name, {"-thinking", ":thinking"}));
  shorten_to(without_ending(name, {"-v#@########", "@########", "@default", "@latest", "-latest", "-20######",
                                   "-20##-##-##", "-0###", "-1###"}));
  shorten_to(without_ending(name, {"-thinking"}));
  return spellings;
}

bool matches_model(std::span<const std::string> patterns, const std::string& name) {
  // A name such as "opus[1m]" is not the glob that it looks like.
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return pattern == name ||
           (pattern.find_first_of("*?[") != std::string::npos && matches_glob(name, pattern));
  });
}

}  // namespace wi
