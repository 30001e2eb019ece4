#include "features/changes/patch_output.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text/text.h"

namespace wi::changes {
namespace {

/// Quotes a path as git does, if it has a character that would end it or the line.
std::string quoted_path(const std::string& path) {
  const auto is_special = [](unsigned char each) { return each < ' ' || each == '"' || each == '\\'; };
  if (std::ranges::none_of(path, is_special)) return path;
  std::string text = "\"";
  for (const char each : path)
    text += is_special(static_cast<unsigned char>(each)) ? fmt::format("\\{:03o}", static_cast<int>(each))
                                                         : std::string(1, each);
  return text + '"';
}

std::string header_of(const FilePatch& patch) {
  const auto side = [](const char* prefix, const std::string& name) {
    return quoted_path(prefix + name.substr(name.starts_with('/') ? 1 : 0));
  };
  const std::string old_side = side("a/", patch.old_name.value_or(patch.new_name.value_or("")));
  const std::string new_side = side("b/", patch.new_name.value_or(patch.old_name.value_or("")));
  std::string text = fmt::format("diff --git {} {}\n", old_side, new_side);
  if (!patch.old_name) text += "new file mode 100644\n";
  if (!patch.new_name) text += "deleted file mode 100644\n";
  if (patch.old_name && patch.new_name && patch.old_name != patch.new_name)
    text += fmt::format("rename from {}\nrename to {}\n", quoted_path(*patch.old_name),
                        quoted_path(*patch.new_name));
  if (patch.hunks.empty()) return text;
  // A tab tells `patch` where a name with spaces ends.
  const auto ended = [](const std::string& name) {
    return name.find(' ') == std::string::npos ? name : name + '\t';
  };
  return fmt::format("{}--- {}\n+++ {}\n", text, patch.old_name ? ended(old_side) : "/dev/null",
                     patch.new_name ? ended(new_side) : "/dev/null");
}

std::string range_of(std::size_t line, std::size_t count) {
  return fmt::format("{},{}", count == 0 ? line - 1 : line, count);
}

/// The format has no way to leave out a number. git takes any but 1 as no more than a hint.
std::string hunk_header(const DiffHunk& hunk) {
  constexpr std::size_t kAnyLine = 2;
  const std::size_t same = hunk.count_of(' ');
  return fmt::format("@@ -{} +{} @@{}", range_of(hunk.old_line.value_or(kAnyLine), same + hunk.count_of('-')),
                     range_of(hunk.new_line.value_or(kAnyLine), same + hunk.count_of('+')),
                     hunk.old_line ? "" : " line numbers unknown; these are placeholders");
}

}  // namespace

std::vector<Warning> warnings_about(const ChangedFile& file, const std::string& name) {
  constexpr auto kNotes = std::to_array<std::string_view>(
      {"the log does not hold its old text, so only the new one is shown",
       "its old text is taken to be the last one that was logged",
       "the log does not say what some of its edits did",
       "the first and last lines of a hunk may be only parts of lines",
       "something else changed the same lines between the edits, and is in the diff too"});
  std::vector<Warning> warnings;
  const auto warn = [&](std::string_view reason) {
    warnings.push_back({"diff", fmt::format("{}: {}.", name, reason)});
  };
  for (const DiffNote note : file.change.notes) warn(kNotes.at(static_cast<std::size_t>(note)));
  if (file.disk == DiskAgreement::Differs) warn("the file on disk no longer agrees with the logged edits");
  if (file.disk == DiskAgreement::Undone) warn("the file on disk no longer has these edits");
  if (file.disk == DiskAgreement::Missing) warn("the file is no longer on disk");
  return warnings;
}

std::string patch_for_git(const FilePatch& patch) {
  std::string text = header_of(patch);
  for (const DiffHunk& hunk : patch.hunks) {
    text += hunk_header(hunk) + '\n';
    for (const std::string& line : hunk.lines) text += line + '\n';
  }
  return text;
}

std::string patch_for_terminal(const FilePatch& patch, const Terminal& terminal) {
  std::string text;
  const std::string header = printable_lines(header_of(patch));
  for (const std::string_view line : lines_of(header)) text += terminal.paint(Tone::Strong, line) + '\n';
  for (const DiffHunk& hunk : patch.hunks) {
    text +=
        terminal.paint(Tone::Faint, hunk.old_line ? hunk_header(hunk) : "@@ line numbers unknown @@") + '\n';
    for (std::string_view line : hunk.lines) {
      if (line.ends_with('\r')) line.remove_suffix(1);
      const std::string shown = printable_lines(line);
      const bool is_change = line.starts_with('+') || line.starts_with('-');
      text += (is_change ? terminal.paint(line.starts_with('+') ? Tone::Info : Tone::Error, shown) : shown) +
              '\n';
    }
  }
  return text;
}

}  // namespace wi::changes
