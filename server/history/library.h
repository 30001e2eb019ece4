#pragma once

#include <vector>

#include "history/call_archive.h"
#include "history/surveyor.h"
#include "history/text_index.h"

namespace wi {

/// What is known of all sessions at once. Safe to share between threads.
class Library {
 public:
  Library(const Agents& agents, const std::optional<Path>& state_folder)
      : surveyor_(agents, state_folder), archive_(agents, state_folder), text_(agents, state_folder) {}

  enum class Keeping : std::uint8_t { KeepCalls, JustLook };

  /// Every session, in no order, each under an id of its own and with its title.
  std::vector<Shelved> sessions(Patience patience = Patience::WaitForAll,
                                Keeping keeping = Keeping::KeepCalls);
  /// Every log's calls, and those that were kept from logs that are gone.
  std::vector<Account> accounts();

  Surveyor& surveyor() { return surveyor_; }
  TextIndex& text() { return text_; }
  std::vector<Warning> warnings();

 private:
  struct Reckoning {
    std::vector<Account> accounts;
    /// A log came or went meanwhile, so it may be missing, or be taken for one that was deleted.
    bool was_disturbed = false;
  };

  Reckoning reckon();

  Surveyor surveyor_;
  CallArchive archive_;
  TextIndex text_;
};

}  // namespace wi
