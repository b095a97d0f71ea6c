#pragma once

#include <QImage>
#include <cmath>
#include <filesystem>

namespace throng::test {

inline QImage imageIn(const std::filesystem::path& file) {
    return QImage(QString::fromStdString(file)).convertToFormat(QImage::Format_RGB32);
}

/// The share of pixels whose grey differs clearly. All do if a picture is missing or has another size.
inline double shareUnlike(const QImage& a, const QImage& b) {
    if (a.isNull() || a.size() != b.size()) return 1;
    double count = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x)
            count += std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y))) > 60 ? 1 : 0;
    }
    return count / (a.width() * a.height());
}

}  // namespace throng::test
