#include "output/pictures/gif_encoder.hpp"

#include <cgif.h>

#include <algorithm>
#include <new>
#include <utility>

#include "engine/core/error.hpp"

namespace levelsmith {

namespace {

/// One entry is left for the transparency that marks unchanged pixels.
constexpr std::size_t gif_palette_size = 255;

int colour_distance(std::uint32_t first, std::uint32_t second) {
  const Colour a{first};
  const Colour b{second};
  const auto square = [](int value) { return value * value; };
  return 3 * square(a.red() - b.red()) + 4 * square(a.green() - b.green()) + 2 * square(a.blue() - b.blue());
}

/// The flat colours exactly, and then the most used of the blends along their edges, kept apart.
std::vector<std::uint32_t> choose_palette(std::span<const Bitmap> samples) {
  std::unordered_map<std::uint32_t, std::size_t> uses;
  for (const Bitmap& sample : samples) {
    for (const std::uint32_t pixel : sample.pixels) ++uses[pixel];
  }
  std::vector<std::pair<std::size_t, std::uint32_t>> ranked;
  ranked.reserve(uses.size());
  for (const auto& [pixel, count] : uses) ranked.emplace_back(count, pixel);
  std::ranges::sort(ranked, std::greater{});

  constexpr std::size_t flat_colours = 48;
  std::vector<std::uint32_t> palette;
  for (std::size_t i = 0; i < std::min(flat_colours, ranked.size()); ++i) palette.push_back(ranked[i].second);
  for (int spacing = 8192; spacing >= 32; spacing /= 2) {
    for (const auto& entry : ranked) {
      if (palette.size() == gif_palette_size) return palette;
      const auto is_near = [&](std::uint32_t chosen) {
        return colour_distance(chosen, entry.second) < spacing;
      };
      if (std::ranges::none_of(palette, is_near)) palette.push_back(entry.second);
    }
  }
  return palette;
}

int append_gif_bytes(void* text, const std::uint8_t* bytes, std::size_t length) {
  try {
    static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), length);
    return 0;
  } catch (const std::bad_alloc&) {
    return -1;
  }
}

void check_gif(bool succeeded) {
  if (!succeeded) throw StorageError("cannot encode the picture as GIF");
}

}  // namespace

GifEncoder::GifEncoder(std::span<const Bitmap> samples)
    : palette_(choose_palette(samples)), pixels_(samples.front().pixels.size()), entries_(pixels_.size()) {
  std::vector<std::uint8_t> channels;
  for (const std::uint32_t pixel : palette_) {
    const Colour colour{pixel};
    for (const int value : {colour.red(), colour.green(), colour.blue()}) {
      channels.push_back(static_cast<std::uint8_t>(value));
    }
  }
  CGIF_Config config{.pGlobalPalette = channels.data(),
                     .attrFlags = CGIF_ATTR_IS_ANIMATED,
                     .width = static_cast<std::uint16_t>(samples.front().width),
                     .height = static_cast<std::uint16_t>(samples.front().height),
                     .numGlobalPaletteEntries = static_cast<std::uint16_t>(palette_.size()),
                     .numLoops = CGIF_INFINITE_LOOP,
                     .pWriteFn = append_gif_bytes,
                     .pContext = &bytes_};
  gif_ = cgif_newgif(&config);
  check_gif(gif_ != nullptr);
}

GifEncoder::~GifEncoder() {
  if (gif_ != nullptr) cgif_close(gif_);
}

void GifEncoder::add_frame(const Bitmap& frame, int centiseconds) {
  for (std::size_t i = 0; i < pixels_.size(); ++i) {
    if (frame.pixels[i] == pixels_[i]) continue;
    pixels_[i] = frame.pixels[i];
    entries_[i] = i > 0 && pixels_[i] == pixels_[i - 1] ? entries_[i - 1] : nearest_entry(pixels_[i]);
  }
  CGIF_FrameConfig config{.pImageData = entries_.data(),
                          .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                          .delay = static_cast<std::uint16_t>(centiseconds)};
  check_gif(cgif_addframe(gif_, &config) == CGIF_OK);
}

std::string GifEncoder::finish() {
  check_gif(cgif_close(std::exchange(gif_, nullptr)) == CGIF_OK);
  return std::move(bytes_);
}

std::uint8_t GifEncoder::nearest_entry(std::uint32_t pixel) {
  const auto [known, is_new] = nearest_.try_emplace(pixel);
  if (is_new) {
    const auto distance = [pixel](std::uint32_t entry) { return colour_distance(entry, pixel); };
    known->second =
        static_cast<std::uint8_t>(std::ranges::min_element(palette_, {}, distance) - palette_.begin());
  }
  return known->second;
}

}  // namespace levelsmith
