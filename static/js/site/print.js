on("click", "#print-now", () => print());
