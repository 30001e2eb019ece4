#include "base/file_change.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "base/error.h"
#include "base/limits.h"
#include "base/new_file.h"
#include "base/text.h"

namespace wi {
namespace {

/// The lines that are yet to be shown.
class LinesLeft {
 public:
  explicit LinesLeft(std::string_view text) : lines_(lines_of(text)) {
    for (std::string_view& line : lines_) {
      if (line.ends_with('\r')) line.remove_suffix(1);
      ++counts_[line];
    }
  }

  bool is_empty() const { return next_ == lines_.size(); }
  bool holds(std::string_view line) { return counts_[line] > 0; }
  std::string_view front() const { return lines_[next_]; }
  std::string_view take() {
    --counts_[front()];
    return lines_[next_++];
  }

 private:
  std::vector<std::string_view> lines_;
  std::unordered_map<std::string_view, std::size_t> counts_;
  std::size_t next_ = 0;
};

}  // namespace

/// Our edits never reorder lines, so one pass finds them.
std::vector<DiffLine> FileChange::diff() const {
  using enum DiffLine::Kind;
  LinesLeft old_lines(before ? std::string_view(*before) : "");
  LinesLeft new_lines(after);
  std::vector<DiffLine> lines;
  while (!old_lines.is_empty() && !new_lines.is_empty()) {
    const std::string_view old_line = old_lines.front();
    const std::string_view new_line = new_lines.front();
    if (old_line == new_line) {
      old_lines.take();
      lines.push_back({Same, new_lines.take()});
    } else if (new_lines.holds(old_line) &&
               (!old_lines.holds(new_line) || trim(new_line).size() < trim(old_line).size())) {
      lines.push_back({Added, new_lines.take()});
    } else {
      lines.push_back({Removed, old_lines.take()});
    }
  }
  while (!old_lines.is_empty()) lines.push_back({Removed, old_lines.take()});
  while (!new_lines.is_empty()) lines.push_back({Added, new_lines.take()});
  return lines;
}

bool FileChange::apply_at(const Spot& spot) const {
  NewFile file(spot);
  file.write(after);
  if (!before) return file.commit();
  return file.commit_over([&] { return read_text_file(spot) == before; });
}

std::optional<std::string> read_text_file(const Spot& spot) {
  if (!spot.status()) return std::nullopt;
  const InputFile file = spot.open();
  if (file.status().size > limits::kEditedFileBytes) {
    throw Error(Fault::TooLarge, "bad-file",
                fmt::format("{} is larger than {} MiB.", spot.path().string(),
                            limits::kEditedFileBytes / limits::kMiB));
  }
  std::string text = file.read_at(0, limits::kEditedFileBytes);
  if (is_valid_utf8(text) && text.find('\0') == std::string::npos) return text;
  throw Error(Fault::Unsupported, "bad-file",
              fmt::format("{} is not in UTF-8. Save it as UTF-8, and try again.", spot.path().string()));
}

}  // namespace wi
