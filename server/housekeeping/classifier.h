#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "agents/estate.h"

namespace wi::housekeeping {

/// What the rules make of a path.
struct Nature {
  Category category = Category::Other;
  Mark mark = Mark::None;
  std::string owner;          ///< What stood for `{id}`, if anything did.
  bool is_rules_own = false;  ///< It is what the rule names, and not something beneath that.
};

/// Applies one root's rules.
class Classifier {
 public:
  explicit Classifier(const std::vector<Rule>& rules);

  Nature classify(std::string_view path, FileKind kind) const;
  /// Whether a session's files or attachments could lie beneath that folder.
  bool may_hold_sessions_files(std::string_view folder) const;

 private:
  struct Pattern {
    Rule rule;
    std::vector<std::string> written;  ///< For each level.
    std::vector<std::string> globs;    ///< The same, with a wildcard for `{id}`.
  };

  std::vector<Pattern> patterns_;  // the shortest first
};

}  // namespace wi::housekeeping
