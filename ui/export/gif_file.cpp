// Encodes an animation as a GIF, frame by frame, so that only two frames are ever in memory.
#include <gif_lib.h>

#include <QScopeGuard>
#include <algorithm>
#include <span>

#include "core/base/errors.hpp"
#include "ui/export/animation_files.hpp"
#include "ui/export/figure_renderer.hpp"

namespace descent {
namespace {

/// The 256 commonest colours of some sample frames. There is no dithering: a figure has few colours, and dithering
/// would make its flat areas flicker.
class GifPalette {
public:
    static constexpr int size = 256;

    explicit GifPalette(const std::vector<QImage>& samples) {
        std::vector<std::array<double, 4>> sums(bins);
        for (const QImage& image : samples) {
            for (const QRgb pixel : pixelsOf(image)) {
                auto& [count, red, green, blue] = sums[binOf(pixel)];
                count += 1;
                red += qRed(pixel);
                green += qGreen(pixel);
                blue += qBlue(pixel);
            }
        }
        std::ranges::partial_sort(sums, sums.begin() + size, std::greater());
        for (std::size_t k = 0; k < size && sums[k][0] > 0; ++k) {
            const auto mean = [&](std::size_t part) {
                return static_cast<GifByteType>(qRound(sums[k][part] / sums[k][0]));
            };
            colours[k] = {mean(1), mean(2), mean(3)};
        }
    }

    std::vector<GifPixelType> indexed(const QImage& image) {
        std::vector<GifPixelType> out;
        out.reserve(pixelsOf(image).size());
        for (const QRgb pixel : pixelsOf(image)) {
            int& known = nearest_[binOf(pixel)];
            if (known < 0) {
                const auto distance = [&](const GifColorType& to) {
                    return std::hypot(to.Red - qRed(pixel), to.Green - qGreen(pixel), to.Blue - qBlue(pixel));
                };
                const auto inBin = [&](const GifColorType& to) {
                    return binOf(qRgb(to.Red, to.Green, to.Blue)) == binOf(pixel);
                };
                known = static_cast<int>(
                    std::ranges::min_element(colours, {},
                                             [&](const GifColorType& to) { return inBin(to) ? 0 : distance(to); }) -
                    colours.begin());
            }
            out.push_back(static_cast<GifPixelType>(known));
        }
        return out;
    }

    std::array<GifColorType, size> colours{};

private:
    static constexpr std::size_t bins = std::size_t{32} * 32 * 32;
    static std::size_t binOf(QRgb pixel) { return qRed(pixel) / 8 * 1024 + qGreen(pixel) / 8 * 32 + qBlue(pixel) / 8; }
    static std::span<const QRgb> pixelsOf(const QImage& image) {
        return {reinterpret_cast<const QRgb*>(image.constBits()),
                static_cast<std::size_t>(image.sizeInBytes()) / sizeof(QRgb)};
    }

    std::vector<int> nearest_ = std::vector<int>(bins, -1);
};

/// Returns the rectangle around the pixels that differ. It is never empty, because a GIF frame must draw something.
QRect changedPart(const std::vector<GifPixelType>& before, const std::vector<GifPixelType>& now, const QSize& size) {
    if (before.empty()) return {QPoint(), size};
    QRect part;
    for (int k = 0; k < std::ssize(now); ++k) {
        if (before[k] != now[k]) part |= QRect(k % size.width(), k / size.width(), 1, 1);
    }
    return part.isEmpty() ? QRect(0, 0, 1, 1) : part;
}

int appendTo(GifFileType* file, const GifByteType* bytes, int count) {
    static_cast<std::string*>(file->UserData)->append(bytes, bytes + count);
    return count;
}

}  // namespace

std::string gifOf(const AnimationClip& clip, const Page& page, const ReportProgress& progress) {
    const QSize size = framePixels(page, 1280);
    FigureRenderer renderer(opaque(page));
    const auto picture = [&](std::size_t frame) {
        renderer.show(clip.frames[frame]);
        return renderer.image(size);
    };
    const std::size_t count = clip.frames.size();
    GifPalette palette({picture(0), picture(count / 2), picture(count - 1)});

    std::string bytes;
    int error = 0;
    GifFileType* file = EGifOpen(&bytes, appendTo, &error);
    const auto check = [&](bool sound) {
        if (!sound)
            throw FileError(std::string("the GIF could not be encoded: ") +
                            GifErrorString(file != nullptr ? file->Error : error));
    };
    check(file != nullptr);
    auto closer = qScopeGuard([&] { EGifCloseFile(file, nullptr); });
    const ColorMapObject map{GifPalette::size, 8, false, palette.colours.data()};
    constexpr std::array<GifByteType, 3> forEver = {1, 0, 0};
    EGifSetGifVersion(file, true);
    check(EGifPutScreenDesc(file, size.width(), size.height(), 8, 0, &map) == GIF_OK &&
          EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
          EGifPutExtensionBlock(file, 11, "NETSCAPE2.0") == GIF_OK &&
          EGifPutExtensionBlock(file, forEver.size(), forEver.data()) == GIF_OK &&
          EGifPutExtensionTrailer(file) == GIF_OK);
    std::vector<GifPixelType> before;
    for (std::size_t k = 0; k < count; ++k) {
        progress(static_cast<double>(k) / static_cast<double>(count));
        const std::vector<GifPixelType> now = palette.indexed(picture(k));
        const QRect part = changedPart(before, now, size);
        before = now;
        const GraphicsControlBlock control{DISPOSE_DO_NOT, false,
                                           qRound(100 * (clip.frame_seconds + (k + 1 == count ? lastFrameSeconds : 0))),
                                           NO_TRANSPARENT_COLOR};
        std::array<GifByteType, 4> packed{};
        EGifGCBToExtension(&control, packed.data());
        check(EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, packed.size(), packed.data()) == GIF_OK &&
              EGifPutImageDesc(file, part.x(), part.y(), part.width(), part.height(), false, nullptr) == GIF_OK);
        for (int y = part.top(); y <= part.bottom(); ++y)
            check(EGifPutLine(file, &before[static_cast<std::size_t>(y) * size.width() + part.x()], part.width()) ==
                  GIF_OK);
    }
    closer.dismiss();
    EGifCloseFile(file, nullptr);
    return bytes;
}

}  // namespace descent
