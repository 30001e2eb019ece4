#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "session/session_fold.h"

/// The session index has a table each for entries, calls and tool uses, with their rows under the session's
/// key.
namespace wi {

class Database;

/// Returns the statements that create the tables. They are safe to run more than once.
std::string record_tables_schema();

/// Stores `records`, and drops the rows past the counts in `summary`.
void write_records(Database& database, std::int64_t session_key, const SessionRecords& records,
                   const SessionSummary& summary);

/// Returns the rows with an index from `first` up to but not including `end`. Throws CorruptCache if any is
/// missing.
template <typename Row>
std::vector<Row> read_rows(Database& database, std::int64_t session_key, std::int64_t first,
                           std::int64_t end);

/// Returns the calls from this entry's prompt up to the next prompt.
std::vector<ModelCall> read_calls_of_entry(Database& database, std::int64_t session_key, std::int64_t entry);

}  // namespace wi
