// This file has libFuzzer's entry points. The environment variable FUZZ_TARGET names the target to run.
#include <algorithm>
#include <cstdint>
#include <random>
#include <span>

#include "base/process/platform.h"
#include "targets.h"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t max_size);
// NOLINTEND(readability-identifier-naming)

namespace {

using wi::fuzz::kTargets;
using wi::fuzz::Target;

constexpr auto kEdgeCaseValues = std::to_array<std::string_view>(
    {"null", "true", "0", "-1", "0.5", "1e308", "2147483648", "9007199254740993", "9223372036854775807",
     "-9223372036854775808", "18446744073709551615", "[]", "{}", "[null]", R"("")", R"("\ud83d")",
     R"("\u0000")", R"("a\nb")", R"("9999-12-31T23:59:59Z")"});

const Target& chosen_target() {
  static const std::string name = wi::platform::variable("FUZZ_TARGET").value_or("");
  const auto* const target = std::ranges::find(kTargets, name, &Target::name);
  wi::fuzz::require(target != kTargets.end(), "FUZZ_TARGET names a target");
  return *target;
}

std::string_view line_around(std::string_view text, std::size_t at) {
  const std::size_t start = text.substr(0, at).rfind('\n') + 1;
  return text.substr(start, std::min(text.find('\n', at), text.size() - 1) + 1 - start);
}

/// Returns the next number, string or literal that follows a key.
std::string_view value_after(std::string_view text, std::size_t at) {
  const std::size_t key_end = text.find("\":", at);
  const std::string_view rest = text.substr(std::min(key_end, text.size() - 2) + 2);
  if (rest.starts_with('{') || rest.starts_with('[')) return value_after(text, key_end + 2);
  return rest.substr(0, rest.starts_with('"') ? rest.find('"', 1) + 1 : rest.find_first_of(",}"));
}

/// Changes whole lines or values, so that the input gets past the JSON parser. Nearly every change of a
/// single byte only breaks a line's syntax.
std::string mutate_keeping_json(std::string_view text, std::minstd_rand& random) {
  const auto random_offset = [&] { return random() % text.size(); };
  const auto replaced = [&](std::string_view part, std::string_view other) {
    return std::string(text).replace(static_cast<std::size_t>(part.data() - text.data()), part.size(), other);
  };
  const std::string_view line = line_around(text, random_offset());
  const std::string_view value = value_after(text, random_offset());
  switch (random() % 4) {
    case 0: return replaced(line, "");
    case 1: return replaced(line.substr(0, 0), line_around(text, random_offset()));
    case 2: return replaced(value, value_after(text, random_offset()));
    default: return replaced(value, kEdgeCaseValues[random() % kEdgeCaseValues.size()]);
  }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  chosen_target().run({reinterpret_cast<const char*>(bytes), size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  if (!chosen_target().takes_json || size < 2 || random() % 3 == 0)
    return LLVMFuzzerMutate(bytes, size, max_size);
  return mutate_keeping_json({reinterpret_cast<const char*>(bytes), size}, random)
      .copy(reinterpret_cast<char*>(bytes), max_size);
}
// NOLINTEND(readability-identifier-naming)
