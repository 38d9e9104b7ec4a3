// bcryptprimitives.dll, which Wine 8 lacks. Every library written in Rust needs this one function.
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T size) {
  return RtlGenRandom(bytes, size);
}
