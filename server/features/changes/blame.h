#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "features/changes/session_edits.h"
#include "history/discovery/indexed_log.h"

namespace wi::changes {

struct BlamedLine {
  std::size_t number = 0;
  std::string text;
  std::optional<std::size_t> edit;  ///< It is an index into `Blame::edits`, unless no log explains the line.
};

struct Blame {
  std::string path;
  std::size_t line_count = 0;
  std::vector<BlamedLine> lines;
  std::vector<SessionEdit> edits;
  std::map<std::string, SessionMetadata> sessions;  ///< These made the edits. The key is an id.
};

/// Finds the edit that last wrote each line of `text`, which is what the file at the link-free `path` holds
/// now. With `line`, it gives only that one. Throws `line-not-found`.
Blame blame_file(Service& service, const Path& path, const std::string& text,
                 std::optional<std::size_t> line);

/// Reads the parameters `path` and `line`. It answers for only the files that a preview would show.
Blame blame_allowed_file(Service& service, const Parameters& parameters);

Json blame_json(const Blame& blame);

}  // namespace wi::changes
