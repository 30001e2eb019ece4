#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "history/index/session_index.h"

/// These functions turn summaries and folds into the bytes that the index stores. Loading throws CorruptCache
/// if the bytes are damaged.
namespace wi {

std::string save_session(const IndexedSession& session);
IndexedSession load_session(const std::string& bytes);

std::string save_window_without_items(const ContextWindow& window);
ContextWindow load_window(const std::string& bytes);

std::string save_window_items(const std::vector<WindowItem>& items);
std::vector<WindowItem> load_window_items(std::string_view bytes);

std::string save_hand_off(const HandOffFold& hand_off);
HandOffFold load_hand_off(const std::string& bytes);

std::string save_start(const std::optional<event::SessionStarted>& start);
std::optional<event::SessionStarted> load_start(std::string_view bytes);

/// Most logs have no undone lines, and that takes no bytes.
std::string save_undone_lines(const UndoneLines& lines);
UndoneLines load_undone_lines(std::string_view bytes);

std::string save_bookmark(const std::optional<Bookmark>& bookmark);
std::optional<Bookmark> load_bookmark(const std::string& bytes);

}  // namespace wi
