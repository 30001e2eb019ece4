#include "base/os.h"
#include "base/windows/kernel.h"

namespace wi::os {

bool kill_child(int process) {
  const Handle child = windows::adopt(OpenProcess(PROCESS_TERMINATE, FALSE, static_cast<DWORD>(process)));
  return child && windows::check(TerminateProcess(windows::raw(child), 1));
}

/// Nothing is left of a process here once its handles are closed.
void forget_child(int /*process*/) {}

bool has_caller_left(std::int64_t parent) {
  // Held from the first call on, since an id is soon given to another process.
  static const Handle caller = windows::adopt(OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(parent)));
  if (caller && WaitForSingleObject(windows::raw(caller), 0) == WAIT_OBJECT_0) return true;

  /// FILE_PIPE_LOCAL_INFORMATION.
  struct {
    ULONG kinds_and_quotas[8];
    ULONG state;
    ULONG end;
  } pipe{};
  constexpr ULONG kConnected = 3;
  IO_STATUS_BLOCK outcome{};
  const NTSTATUS status = NtQueryInformationFile(GetStdHandle(STD_OUTPUT_HANDLE), &outcome, &pipe,
                                                 sizeof pipe, FilePipeLocalInformation);
  return NT_SUCCESS(status) && pipe.state != kConnected;
}

}  // namespace wi::os
