#pragma once

#include <cstddef>

/// These are the bounds on outside input. docs/security.md explains them, and /health reports the main
/// ones.
namespace wi::limits {

constexpr std::size_t kKiB = 1024;
constexpr std::size_t kMiB = 1024 * kKiB;

constexpr std::size_t kLogLineBytes = 80 * kMiB;
/// A process holds only one line longer than this at a time.
constexpr std::size_t kLongLineBytes = 4 * kMiB;
/// Once a zstd frame has given more than the longest line, it may expand to at most this many times its size.
constexpr std::size_t kFrameExpansion = 1000;
/// A compressed log may expand to this many bytes, plus `kFrameExpansion` times its size.
constexpr std::size_t kSpareLogBytes = 4 * kLogLineBytes;
/// One frame may hold this many lines, plus one for each byte of its log.
constexpr std::size_t kSpareFrameLines = 100'000;
constexpr std::size_t kJsonDepth = 256;
constexpr std::size_t kConfigBytes = kMiB;
constexpr std::size_t kRequestHeadBytes = 64 * kKiB;
constexpr std::size_t kRequestBodyBytes = 64 * kKiB;
constexpr std::size_t kMcpMessageBytes = kMiB;
constexpr std::size_t kQueryBytes = 1000;
constexpr std::size_t kPreviewBytes = 256 * kKiB;
/// An entry's prompts and replies are cut at this size, unless the caller asks for the whole.
constexpr std::size_t kMessageCutBytes = 32 * kKiB;
/// An entry's other texts are cut at this size or this many lines, unless the caller asks for the whole.
constexpr std::size_t kDetailCutBytes = 2 * kKiB;
constexpr std::size_t kDetailCutLines = 20;
constexpr std::size_t kFolderDepth = 200;
constexpr std::size_t kManifestBytes = 64 * kMiB;
constexpr std::size_t kBackupMembers = 400'000;
/// This bounds a file that the program edits, such as a checkpoint's file or an agent's settings.
constexpr std::size_t kEditedFileBytes = 4 * kMiB;
/// This bounds one text of a checkpoint's decisions or landmarks.
constexpr std::size_t kNoteBytes = 8 * kKiB;
constexpr std::size_t kPriceTableBytes = 32 * kMiB;
constexpr std::size_t kBudgets = 100;
constexpr std::size_t kRules = 1000;
constexpr std::size_t kHitArgumentBytes = 64 * kKiB;
/// This bounds the distinct paths and command words of one call, since `--path` looks each up on the disk.
constexpr std::size_t kPathsInCall = 20'000;
constexpr std::size_t kConnections = 512;
constexpr std::size_t kEventStreams = 64;
constexpr std::size_t kFoldersPerStream = 64;

}  // namespace wi::limits
