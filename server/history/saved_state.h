#pragma once

#include <optional>
#include <string>

#include "history/index.h"

/// The bytes that the index keeps summaries and folds as. Loading throws CorruptCache.
namespace wi {

std::string save_session(const IndexedSession& session);
IndexedSession load_session(const std::string& bytes);

std::string save_window(const Window& window);
Window load_window(const std::string& bytes);

std::string save_thread(const ThreadFold& thread);
ThreadFold load_thread(const std::string& bytes);

std::string save_bookmark(const std::optional<Bookmark>& bookmark);
std::optional<Bookmark> load_bookmark(const std::string& bytes);

}  // namespace wi
