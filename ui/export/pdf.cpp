#include "ui/export/pdf.hpp"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QGuiApplication>
#include <QImage>
#include <QPainter>
#include <QPdfWriter>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextFrame>
#include <algorithm>
#include <array>
#include <clocale>
#include <cmath>
#include <ostream>

namespace throng::exports {
namespace {

constexpr int kDotsPerInch = 96;  // as a style sheet counts its pixels
constexpr double kFootHeight = 28;

/// Without ligatures, so that a name or a command can be searched for and copied.
QFont fontOfSize(int points) {
    QFont font("Ubuntu", points);
    font.setFeature("liga", 0);
    return font;
}

QTextImageFormat pictureIn(const QTextBlock& block) {
    return block.isValid() && !block.begin().atEnd() ? block.begin().fragment().charFormat().toImageFormat()
                                                     : QTextImageFormat();
}

void fitPictures(QTextDocument& document, const QSizeF& body) {
    const QSizeF room(body.width(), 0.85 * body.height());
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextImageFormat format = pictureIn(block);
        if (format.name().isEmpty()) continue;
        const auto image = QImage::fromData(QByteArray::fromBase64(format.name().section(',', 1).toLatin1()));
        format.setName(QString("picture-%1").arg(block.position()));
        document.addResource(QTextDocument::ImageResource, format.name(), image);
        const QSizeF size = QSizeF(image.size()).scaled(room, Qt::KeepAspectRatio);
        format.setWidth(std::floor(size.width()));
        format.setHeight(std::floor(size.height()));
        QTextCursor cursor(block);
        cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        cursor.setCharFormat(format);
    }
}

/// Qt would leave a heading alone at the foot of a page, or before a picture that goes onto the next.
void keepHeadingsWithText(QTextDocument& document) {
    constexpr double kLeastRoom = 130;
    const double height = document.pageSize().height();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() < 2) continue;
        const double top = document.documentLayout()->blockBoundingRect(block).top();
        if (height - std::fmod(top, height) >=
            std::max(kLeastRoom, kLeastRoom / 2 + pictureIn(block.next()).height()))
            continue;
        format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
        // Laid out only in part, a document loses text.
        document.setLayoutEnabled(false);
        QTextCursor(block).setBlockFormat(format);
        document.setLayoutEnabled(true);
    }
}

void paintFoot(QPainter& painter, const QSizeF& body, const QString& imprint, int page, int pages) {
    constexpr int kNumberWidth = 110;
    const QRectF foot(0, body.height(), body.width(), kFootHeight);
    painter.setFont(fontOfSize(7));
    painter.setPen(QColor(0x57606a));
    painter.drawText(foot, Qt::AlignLeft | Qt::AlignBottom,
                     painter.fontMetrics().elidedText(imprint, Qt::ElideMiddle,
                                                      static_cast<int>(body.width()) - kNumberWidth));
    painter.drawText(foot, Qt::AlignRight | Qt::AlignBottom, QString("Page %1 of %2").arg(page).arg(pages));
}

}  // namespace

void startTypesetter() {
    if (QCoreApplication::instance() != nullptr) return;
    static std::array<std::string, 3> words{"throng", "-platform", "offscreen"};
    static std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
    static int count = words.size();
    // It lasts until the program ends, by when Qt's own statics are gone.
    [[maybe_unused]] static const auto* const application = new QGuiApplication(count, arguments.data());
    std::setlocale(LC_NUMERIC, "C");  // Qt has set the user's
}

bool hasTypesetter() {
    return QCoreApplication::instance() != nullptr;
}

void writePdf(std::ostream& out, const std::string& html, const std::string& title,
              const std::string& imprint) {
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter writer(&bytes);
    writer.setTitle(QString::fromStdString(title));
    writer.setCreator("Throng");
    writer.setResolution(kDotsPerInch);
    writer.setPageLayout(
        {QPageSize(QPageSize::A4), QPageLayout::Portrait, {18, 16, 18, 12}, QPageLayout::Millimeter});
    const QSizeF body(writer.width(), writer.height() - kFootHeight);

    QTextDocument document;
    document.setLayoutEnabled(false);
    document.documentLayout()->setPaintDevice(&writer);
    document.setUseDesignMetrics(true);
    document.setDefaultFont(fontOfSize(9));
    document.setDocumentMargin(0);
    document.setHtml(QString::fromStdString(html));
    QTextFrameFormat frame = document.rootFrame()->frameFormat();
    frame.setTopMargin(4);  // or the tall letters of a page's first line reach into the page before
    document.rootFrame()->setFrameFormat(frame);
    fitPictures(document, body);
    document.setPageSize(body);
    document.setLayoutEnabled(true);
    keepHeadingsWithText(document);

    QPainter painter(&writer);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    for (int page = 0; page < document.pageCount(); ++page) {
        if (page > 0) writer.newPage();
        QAbstractTextDocumentLayout::PaintContext context;
        context.clip = {QPointF(0, page * body.height()), body};
        context.palette.setColor(QPalette::Text, QColor(0x1b1f24));  // whatever the window's theme
        painter.save();
        painter.translate(-context.clip.topLeft());
        painter.setClipRect(context.clip);
        document.documentLayout()->draw(&painter, context);
        painter.restore();
        paintFoot(painter, body, QString::fromStdString(imprint), page + 1, document.pageCount());
    }
    painter.end();
    out.write(bytes.data().constData(), bytes.data().size());
}

}  // namespace throng::exports
