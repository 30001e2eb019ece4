#include "housekeeping/classifier.h"

#include <algorithm>

#include "base/glob.h"
#include "base/text.h"

namespace wi::housekeeping {
namespace {

constexpr std::string_view kIdSlot = "{id}";

/// The shortest text that can stand for `{id}` in `written`, which `name` is known to fit.
std::string id_in(const std::string& name, const std::string& written) {
  const std::size_t start = written.find(kIdSlot);
  const std::string after = written.substr(start + kIdSlot.size());
  std::size_t end = after.empty() ? name.size() : start + 1;
  while (end < name.size() && (name[end] != after.front() || !fits_glob(name.substr(end), after))) ++end;
  return name.substr(start, end - start);
}

}  // namespace

Classifier::Classifier(const std::vector<Rule>& rules) {
  for (const Rule& rule : rules) {
    Pattern& pattern = patterns_.emplace_back(Pattern{rule});
    for (const std::string_view level : split(rule.pattern, '/')) {
      pattern.written.emplace_back(level);
      std::string& glob = pattern.globs.emplace_back(level);
      if (const std::size_t slot = glob.find(kIdSlot); slot != std::string::npos)
        glob.replace(slot, kIdSlot.size(), "?*");
    }
  }
  std::ranges::stable_sort(patterns_, {}, [](const Pattern& pattern) { return pattern.globs.size(); });
}

Nature Classifier::classify(std::string_view path, FileKind kind) const {
  const std::vector<std::string_view> parts = split(path, '/');
  const std::vector<std::string> names(parts.begin(), parts.end());
  Nature nature;
  for (const auto& [rule, written, globs] : patterns_) {
    if (globs.size() > names.size()) break;
    const bool is_rules_own = globs.size() == names.size();
    const bool is_folder = !is_rules_own || kind == FileKind::Folder;
    if (is_folder != rule.pattern.ends_with('/')) continue;
    const auto fits = [](const std::string& glob, const std::string& name) { return fits_glob(name, glob); };
    if (!std::equal(globs.begin(), globs.end(), names.begin(), fits)) continue;

    nature = {rule.category, rule.mark, rule.category == Category::Other ? "" : nature.owner, is_rules_own};
    for (std::size_t level = 0; level < globs.size(); ++level) {
      if (written[level] != globs[level]) nature.owner = id_in(names[level], written[level]);
    }
  }
  return nature;
}

bool Classifier::may_hold_sessions_files(std::string_view folder) const {
  const std::vector<std::string_view> names = split(folder, '/');
  return std::ranges::any_of(patterns_, [&](const Pattern& pattern) {
    if (pattern.written == pattern.globs && pattern.rule.category != Category::Attachments) return false;
    for (std::size_t level = 0; level < std::min(names.size(), pattern.globs.size()); ++level) {
      if (!fits_glob(std::string(names[level]), pattern.globs[level])) return false;
    }
    return true;
  });
}

}  // namespace wi::housekeeping
