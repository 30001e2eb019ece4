#pragma once

#include <string>
#include <vector>

#include "features/checkpoints/vocabulary.h"
#include "history/history.h"

namespace wi::checkpoints {

/// Holds the whole texts that a hand-off takes from a session's log. They are not redacted yet.
struct Conversation {
  Conversation() = default;
  /// Reads the whole log, since the index holds only the start of each text. `session` must have been read
  /// with `kForFacts`.
  Conversation(const Session& session, Language language);

  /// These are the person's prompts and answers, with those of earlier hand-offs in their places. An answer
  /// that means nothing by itself is followed by the question.
  std::vector<std::string> requests;
  std::string received_notes;
  std::string last_reply;  ///< It stops before the open question.
  std::string open_question;
  std::string summary;
  std::string error_lines;  ///< They come from the latest failure that blocks the work.
};

}  // namespace wi::checkpoints
