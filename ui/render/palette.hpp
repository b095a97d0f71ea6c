#pragma once

#include <array>
#include <cstdint>

namespace throng::render {

/// 0xTTRRGGBB, where T is the transparency, so that a plain 0xRRGGBB is opaque.
using Colour = std::uint32_t;

inline constexpr Colour kInvisible = 0xff000000;

constexpr Colour withOpacity(Colour colour, double opacity) {
    return (colour & 0xffffffU) | static_cast<Colour>(255 * (1 - opacity)) << 24U;
}

/// Red, green, blue and opacity.
constexpr std::array<std::uint8_t, 4> channelsOf(Colour colour) {
    return {static_cast<std::uint8_t>(colour >> 16U), static_cast<std::uint8_t>(colour >> 8U),
            static_cast<std::uint8_t>(colour), static_cast<std::uint8_t>(~colour >> 24U)};
}

// The same in every theme, since they stand on the colours of a map.
inline constexpr Colour kWhite = 0xffffff;
inline constexpr Colour kBlack = 0x1b1f24;
inline constexpr Colour kNoValue = 0x6e7781;
inline constexpr Colour kTenable = 0xa6dba0;
inline constexpr Colour kExitGreen = 0x00873e;
inline constexpr Colour kDoorViolet = 0x9c36b5;
inline constexpr Colour kZoneOchre = 0xa35a00;
inline constexpr Colour kGaugeTeal = 0x00758f;
inline constexpr Colour kLiftBlue = 0x2347c5;
inline constexpr Colour kRefugeGreen = 0x4f7a00;
inline constexpr Colour kAlarm = 0xcf1124;
inline constexpr Colour kAccent = 0x1a73e8;

/// The colours that follow the theme. Files are always light.
struct Palette {
    Colour paper = kWhite;
    Colour ink = kBlack;
    Colour faintInk = 0x57606a;
    Colour floor = 0xeceff3;
    Colour unvisited = 0xd5d9de;
    Colour wall = 0x4d5560;
};

inline constexpr Palette kLightPalette;
inline constexpr Palette kDarkPalette{0x1c1f24, 0xe6e9ed, 0x9aa4af, 0x343a43, 0xa3abb5, 0x7f8894};

/// For crowds and exits; repeats after ten. None is the red of an alarm.
constexpr Colour categoryColour(std::size_t index) {
    constexpr std::array<Colour, 10> kColours{0x2f7ed8, 0xf29a1f, 0x1fa67a, 0xb565c9, 0x63c5ee,
                                              0x96602f, 0xd9c91e, 0xf28fb1, 0x41499e, 0x8fc24a};
    return kColours.at(index % kColours.size());
}

}  // namespace throng::render
