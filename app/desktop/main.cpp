#include <QApplication>
#include <QCommandLineParser>
#include <QMessageBox>
#include <QOpenGLContext>
#include <clocale>
#include <cstdlib>
#include <iostream>

#include "ui/window/main_window.hpp"

namespace {

QString fileArgument(const QStringList& arguments) {
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Draw a floor plan, watch it empty, inspect the flow, and export.\nExample: throng-gui room.json");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "FILE", "A scenario, a history.throng or a study's folder. Without one, an example opens.", "[FILE]");
    if (!parser.parse(arguments) || parser.positionalArguments().size() > 1) {
        std::cerr << parser.errorText().toStdString() << '\n';
        parser.showHelp(2);
    }
    parser.process(arguments);
    return parser.positionalArguments().value(0);
}

/// VTK would crash without it.
bool hasUsableOpenGl() {
    QOpenGLContext context;
    return context.create() && context.format().version() >= std::pair(3, 2);
}

}  // namespace

int main(int argc, char** argv) {
    using namespace throng::gui;
    prepareApplication();
    // Read before there is a connection to a display, so that --help needs none.
    const QString file = fileArgument(QCoreApplication(argc, argv).arguments());
    const QApplication application(argc, argv);
    // Qt has just taken over the user's locale, in which C's functions might read 1.34 as 1.
    std::ignore = std::setlocale(LC_NUMERIC, "C");  // NOLINT(concurrency-mt-unsafe): no job has started
    if (!hasUsableOpenGl()) {
        const char* const why =
            "Throng's window needs OpenGL 3.2, and this display does not give it. Update the graphics "
            "driver, or start with "
            "LIBGL_ALWAYS_SOFTWARE=1. The command line runs scenarios and exports plans without it.";
        std::cerr << why << '\n';
        QMessageBox::critical(nullptr, "Throng", why);
        return 1;
    }
    int status = 1;
    try {
        MainWindow window;
        window.start(file);
        status = QApplication::exec();
    } catch (const std::exception& error) {
        std::cerr << "throng-gui failed: " << error.what() << '\n';
    }
    // GEOS's work on polygons cannot be stopped, and is not worth waiting for.
    if (!Worker::waitForAll(1000)) std::quick_exit(status);
    return status;
}
