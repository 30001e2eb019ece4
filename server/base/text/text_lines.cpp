#include "base/text/text_lines.h"

#include <algorithm>
#include <bit>
#include <cctype>

#include "base/text/text.h"

namespace wi {
namespace {

std::string join_lines(const TextLines& text, bool keeps_cr) {
  std::string joined;
  for (const TextLine& line : text.lines) {
    joined += *line.text;
    if (&line != &text.lines.back() || text.has_final_newline)
      joined += keeps_cr && line.has_cr ? "\r\n" : "\n";
  }
  return joined;
}

}  // namespace

bool TextLine::has_word() const {
  return std::ranges::any_of(*text,
                             [](unsigned char each) { return each >= 0x80 || std::isalnum(each) != 0; });
}

std::string TextLines::bytes() const {
  return std::string(has_bom ? kByteOrderMark : "") + join_lines(*this, /*keeps_cr=*/true);
}

std::string TextLines::normalized() const {
  return join_lines(*this, /*keeps_cr=*/false);
}

LineKeys TextLines::keys() const {
  LineKeys found(lines.size());
  std::ranges::transform(lines, found.begin(),
                         [](const TextLine& line) { return std::bit_cast<std::uintptr_t>(line.text); });
  return found;
}

bool TextLines::has_tab() const {
  return std::ranges::any_of(lines,
                             [](const TextLine& line) { return line.text->find('\t') != std::string::npos; });
}

TextLines TextLines::slice(std::size_t start, std::size_t end) const {
  const auto part = std::span(lines).subspan(start, end - start);
  return {{part.begin(), part.end()}, false, has_final_newline || end < size() || part.empty()};
}

TextLines LinePool::parse(std::string_view text) {
  TextLines parsed{.has_bom = text.starts_with(kByteOrderMark)};
  if (parsed.has_bom) text.remove_prefix(kByteOrderMark.size());
  parsed.has_final_newline = text.empty() || text.ends_with('\n');
  const std::vector<std::string_view> lines = lines_of(text);
  parsed.lines.reserve(lines.size());
  for (std::string_view line : lines) {
    const bool is_ended = parsed.has_final_newline || parsed.size() + 1 < lines.size();
    // A last line without an end would get that of the line before it, if another line were added.
    const bool has_cr = is_ended ? line.ends_with('\r') : !parsed.lines.empty() && parsed.lines.back().has_cr;
    if (is_ended && has_cr) line.remove_suffix(1);
    const auto known = lines_.find(line);
    parsed.lines.push_back({&*(known != lines_.end() ? known : lines_.emplace(line).first), has_cr});
  }
  return parsed;
}

}  // namespace wi
