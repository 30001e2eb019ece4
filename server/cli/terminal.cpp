#include "cli/terminal.h"

#include <fmt/color.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/platform.h"
#include "base/text.h"

namespace wi::cli {
namespace {

fmt::text_style style_of(Tone tone) {
  switch (tone) {
    case Tone::Strong: return fmt::emphasis::bold;
    case Tone::Faint: return fmt::emphasis::faint;
    case Tone::Calm: return fmt::fg(fmt::terminal_color::blue);
    case Tone::Caution: return fmt::fg(fmt::terminal_color::yellow);
    case Tone::Alarm: return fmt::fg(fmt::terminal_color::red);
  }
  return {};
}

}  // namespace

Terminal Terminal::of_stdout() {
  constexpr std::size_t kFewestColumns = 60;
  const std::optional<std::size_t> columns = platform::terminal_columns();
  if (!columns) return {};
  return {std::max(*columns, kFewestColumns), is_colour_allowed()};
}

Terminal Terminal::for_table() {
  constexpr std::size_t kPipeColumns = 160;
  return platform::terminal_columns() ? of_stdout() : Terminal{kPipeColumns};
}

bool Terminal::is_colour_allowed() {
  return !platform::variable("NO_COLOR") && platform::variable("TERM") != "dumb";
}

std::string Terminal::paint(Tone tone, std::string_view text) const {
  return has_colour ? fmt::format(style_of(tone), "{}", text) : std::string(text);
}

std::string short_id(std::string_view id) {
  constexpr std::size_t kWhole = 13;
  constexpr std::size_t kEnd = 8;
  return std::string(id.size() <= kWhole ? id : id.substr(first_bytes(id, id.size() - kEnd).size()));
}

}  // namespace wi::cli
