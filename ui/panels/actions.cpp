#include "ui/panels/actions.hpp"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QMessageBox>
#include <QPainter>
#include <QSvgRenderer>
#include <utility>

#include "ui/panels/controls.hpp"

namespace throng::gui {
namespace {

class ThemedIcon : public QIconEngine {
public:
    explicit ThemedIcon(QByteArray svg) : svg_(std::move(svg)) {}

    void paint(QPainter* painter, const QRect& place, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QByteArray ink =
            QApplication::palette().color(QPalette::Active, QPalette::WindowText).name().toUtf8();
        painter->save();
        painter->setOpacity(mode == QIcon::Disabled ? 0.3 : 1);
        QSvgRenderer(QByteArray(svg_).replace("currentColor", ink)).render(painter, place);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

    [[nodiscard]] QIconEngine* clone() const override { return new ThemedIcon(svg_); }

private:
    QByteArray svg_;
};

}  // namespace

QIcon iconNamed(const QString& name) {
    QFile file(":/icons/" + name + ".svg");
    return file.open(QIODevice::ReadOnly) ? QIcon(new ThemedIcon(file.readAll())) : QIcon();
}

QAction* makeAction(QObject* owner, const Command& command, const std::function<void()>& act) {
    auto* action = new QAction(iconNamed(command.icon), command.text, owner);
    const QString name = QString(command.text).remove('&').remove("…");
    action->setObjectName(name);
    action->setShortcut(QKeySequence(command.keys));
    action->setIconVisibleInMenu(false);
    const QString tip = command.tip.isEmpty() ? name : command.tip;
    action->setToolTip(command.keys.isEmpty()
                           ? tip
                           : tip + " (" + action->shortcut().toString(QKeySequence::NativeText) + ")");
    QObject::connect(action, &QAction::triggered, owner, [act] {
        finishTyping();
        act();
    });
    return action;
}

QString unusedName(const QString& path) {
    QString unused = path;
    for (int number = 2; QFile::exists(unused); ++number) unused = path + '-' + QString::number(number);
    return unused;
}

void showError(QWidget* parent, const QString& headline, const QString& details) {
    auto* box =
        new QMessageBox(QMessageBox::Warning, "Throng", headline + "\n\n" + details, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

}  // namespace throng::gui
