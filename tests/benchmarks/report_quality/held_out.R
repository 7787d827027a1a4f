# Write the labeled sets on which the report is measured and never tuned.
#   Rscript tests/benchmarks/report_quality/held_out.R FOLDER
# Needs the R packages mlbench, mclust, cluster and clusterGeneration.

library(mlbench)
folder <- commandArgs(trailingOnly = TRUE)[1]
dir.create(folder, showWarnings = FALSE, recursive = TRUE)
set.seed(2027)

save_set <- function(name, X, classes) {
  table <- na.omit(data.frame(unname(data.matrix(X)), label = as.integer(factor(classes))))
  table <- table[sample(nrow(table), min(nrow(table), 2000)), ]
  write.csv(table, file.path(folder, paste0(name, ".csv")), row.names = FALSE)
}

shapes <- list(
  cassini = mlbench.cassini(1000),
  cuboids = mlbench.cuboids(800),
  hypercube = mlbench.hypercube(800),
  normals = mlbench.2dnormals(900, cl = 6, r = 5),
  shapes = mlbench.shapes(800),
  simplex = mlbench.simplex(600, d = 4, sd = 0.15),
  smiley = mlbench.smiley(700),
  spirals = mlbench.spirals(600, cycles = 1.5, sd = 0.05),
  twonorm = mlbench.twonorm(800),
  waveform = mlbench.waveform(900)
)
for (name in names(shapes)) save_set(name, shapes[[name]]$x, shapes[[name]]$classes)

data(ruspini, package = "cluster")
save_set("ruspini", ruspini, rep(1:4, c(20, 23, 17, 15)))

plans <- expand.grid(k = c(3, 7), d = c(2, 6), separation = c(0.01, 0.21))
for (row in seq_len(nrow(plans))) {
  plan <- plans[row, ]
  made <- clusterGeneration::genRandomClust(
    plan$k, sepVal = plan$separation, numNonNoisy = plan$d, numReplicate = 1,
    outputDatFlag = FALSE, outputLogFlag = FALSE, outputEmpirical = FALSE, outputInfo = FALSE
  )
  name <- sprintf("gaussians_k%d_d%d_s%02d", plan$k, plan$d, 100 * plan$separation)
  save_set(name, made$datList[[1]], made$memList[[1]])
}

data(banknote, thyroid, diabetes, package = "mclust")
save_set("banknote", banknote[-1], banknote$Status)
save_set("thyroid", thyroid[-1], thyroid$Diagnosis)
save_set("diabetes", diabetes[-1], diabetes$class)
data(BreastCancer, Glass, Satellite)
save_set("biopsies", BreastCancer[2:10], BreastCancer$Class)
save_set("glass", Glass[-10], Glass$Type)
save_set("satellite", Satellite[-37], Satellite$classes)
