// Stands in for libFuzzer: gives a fuzz target each file of a folder. The target aborts on a fault.
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int argc, char** argv) {
  int seeds = 0;
  for (const auto& seed : std::filesystem::directory_iterator(argv[argc - 1])) {
    std::ifstream file(seed.path(), std::ios::binary);
    const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
    LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
    ++seeds;
  }
  return seeds > 0 ? 0 : 1;
}
