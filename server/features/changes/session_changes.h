#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "app/parameters.h"
#include "base/json.h"
#include "features/changes/net_change.h"
#include "features/changes/workspace.h"

namespace wi::changes {

/// Says how the file on disk stands to the logged edits.
enum class DiskAgreement : std::uint8_t { Agrees, Differs, Undone, Missing, Unchecked };

struct ChangedFile {
  const FileHistory* history = nullptr;
  std::vector<const EditStep*> steps;
  NetChange change;
  DiskAgreement disk = DiskAgreement::Unchecked;

  const std::string& path() const { return steps.back()->path_after(); }
};

/// Holds every edit of a session and its subagents, file by file.
class SessionChanges {
 public:
  /// A diff can take its context from the disk, so one that is shown must not read secret files.
  enum class Secrets : std::uint8_t { Skip, Read };

  /// `of` must have been read with `kForChanges`, and must outlive this.
  SessionChanges(Service& service, const SessionFamily& of, Secrets secrets);

  const SessionFamily& family;
  Workspace workspace;
  LinePool pool;

  /// Returns the net changes of one entry, or of all that are not undone, by path. Unless `paths` is empty,
  /// it keeps only those files. A path may be relative to the working folder.
  std::vector<ChangedFile> select(std::optional<std::int64_t> entry,
                                  const std::vector<std::string>& paths = {});
  /// Returns the entries that have edits.
  std::set<std::int64_t> entries() const;
  /// Returns the file under the last of its paths that exists, since a move may have been undone.
  const DiskFile& file_on_disk(const FileHistory& history);
  /// Returns null unless the file is there and may be read.
  SharedText text_on_disk(const FileHistory& history);
  NetChange change_of(const FileHistory& history, std::span<const EditStep* const> steps);

 private:
  std::string identify(const std::string& path);
  void derive_texts(FileHistory& history);
  DiskAgreement compare_with_disk(const ChangedFile& file);

  Secrets secrets_;
  std::vector<SessionEdit> edits_;
  std::deque<FileHistory> histories_;
  /// A file's texts are worked out when it is first selected, and it then gets its row here.
  std::map<const FileHistory*, SharedText> texts_on_disk_;
};

/// Returns the JSON of `GET /sessions/{id}/changes`. Reads the parameters `entry`, `path` and `detail`.
Json changes_json(SessionChanges& changes, const Parameters& parameters);
Json hunks_json(const std::vector<DiffHunk>& hunks, std::size_t max_lines);
std::string_view status_name(const NetChange& change);
std::string_view note_name(DiffNote note);

}  // namespace wi::changes
