# What an R user would run: read a CSV, fit rpart with its defaults, and print the tree.
#     Rscript rpart.R FILE TARGET [COLUMN TO DROP ...]
words <- commandArgs(trailingOnly = TRUE)
rows <- read.csv(words[1], stringsAsFactors = TRUE)
rows[words[-(1:2)]] <- NULL
print(rpart::rpart(reformulate(".", words[2]), rows, method = "class"))
