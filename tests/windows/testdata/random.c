// Go's runtime takes its random bytes from ProcessPrng, which Wine 8 lacks. This gives it Wine's older source of them.
#include <windows.h>

BOOLEAN NTAPI SystemFunction036(PVOID buffer, ULONG size);

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T size) { return SystemFunction036(buffer, size); }
