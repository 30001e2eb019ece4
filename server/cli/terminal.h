#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "session/event.h"

namespace wi::cli {

enum class Tone : std::uint8_t { Strong, Faint, Calm, Caution, Alarm };

struct Terminal {
  std::size_t columns = 100;
  bool has_colour = false;

  /// No colour in a pipe, or when NO_COLOR is set.
  static Terminal of_stdout();
  /// The same, but a pipe is wider.
  static Terminal for_table();
  static bool is_colour_allowed();

  std::string paint(Tone tone, std::string_view text) const;
};

/// The end of an id, which commands take in its place. The start of some agents' ids is only a time.
std::string short_id(std::string_view id);

}  // namespace wi::cli
