# The raw files of each source. `unpacked` names the files that may stand in raw_dir in place of
# the archive; | separates alternatives.
download:
  sushi:
    - url: https://www.kamishima.net/asset/sushi3-2016.zip
      hash: sha256:4f8bbf3acd6f796cb3d0add6c73c394664982c57d3b48e75e92014e5278558a8
      unpacked: [sushi3a.5000.10.order, sushi3b.5000.10.order, sushi3.idata]
  jester:
    - url: https://eigentaste.berkeley.edu/dataset/archive/jester_dataset_1_1.zip
      hash: sha256:cb7841756ded125b15f3d95c9f8241224065e96354c132a46ae4214deeab7615
      unpacked: [jester-data-1.xls]
    - url: https://eigentaste.berkeley.edu/dataset/archive/jester_dataset_1_2.zip
      hash: sha256:4d312fd824d8c8cb2c9c952a7b1fb7c00d1f5fd3ece370f7285aa701d371748b
      unpacked: [jester-data-2.xls]
    - url: https://eigentaste.berkeley.edu/dataset/archive/jester_dataset_1_3.zip
      hash: sha256:7f548d3762d3506cf7cd37d8cb9e3adb67984a7da7aa2d2096d5e0b1b884758d
      unpacked: [jester-data-3.xls]
  movielens:
    - url: https://files.grouplens.org/datasets/movielens/ml-100k.zip
      hash: sha256:50d2a982c66986937beb9ffb3aa76efe955bf3d5c6b761f4e3a7cd717c6a3229
      unpacked: [u.data|u.data.gz, u.item]
  netflix:
    - url: https://archive.org/download/nf_prize_dataset.tar/nf_prize_dataset.tar.gz
      hash: md5:a8f23d2d76461211c6b4c0ca6df2547d
      unpacked: [combined_data_*.txt|mv_*.txt|training_set.tar, movie_titles.txt|movie_titles.csv]
  abalone:
    - url: https://raw.githubusercontent.com/shubhomoydas/ad_examples/4f20369/ad_examples/datasets/anomaly/abalone/fullsamples/abalone_1.csv
      hash: sha256:5c1336a1f3bcfc4dfb1d3c3e7737137b2c1a6f58548034bb9d2e86647593ee84
      unpacked: [abalone.csv.gz]
  ann_thyroid_1v3:
    - url: https://raw.githubusercontent.com/shubhomoydas/ad_examples/4f20369/ad_examples/datasets/anomaly/ann_thyroid_1v3/fullsamples/ann_thyroid_1v3_1.csv
      hash: sha256:ef723674ebbbfc50a8316eed50e2f78aa289bf50e0524936bd57798950fada0f
      unpacked: [ann_thyroid_1v3.csv.gz]
  cardiotocography_1:
    - url: https://raw.githubusercontent.com/shubhomoydas/ad_examples/4f20369/ad_examples/datasets/anomaly/cardiotocography_1/fullsamples/cardiotocography_1_1.csv
      hash: sha256:de88cc716e08e518b3ef4076916547c10fac05e19e7b0a24ab0cb099788d989b
      unpacked: [cardiotocography_1.csv.gz]
  covtype_sub:
    - url: https://raw.githubusercontent.com/shubhomoydas/ad_examples/4f20369/ad_examples/datasets/anomaly/covtype_sub/fullsamples/covtype_sub_1.csv
      hash: sha256:f63c73a553448a7c9b2af7fe6933f16d1e51710585169f2f0caa84bd13c6e4fb
      unpacked: [covtype_sub.csv.gz]
  kddcup_sub:
    - url: https://raw.githubusercontent.com/shubhomoydas/ad_examples/4f20369/ad_examples/datasets/anomaly/kddcup_sub/fullsamples/kddcup_sub_1.csv
      hash: sha256:0316883341e09044c881c398d324f71b8740af1781890a288492a4d11f9ae7c5
      unpacked: [kddcup_sub.csv.gz]
  mammography:
    - url: https://raw.githubusercontent.com/shubhomoydas/ad_examples/4f20369/ad_examples/datasets/anomaly/mammography/fullsamples/mammography_1.csv
      hash: sha256:73a583451b5989c7d70cd7c4e2cc11779ed304af0c90f98bf5bf7153db25441e
      unpacked: [mammography.csv.gz]
  shuttle_1v23567:
    - url: https://raw.githubusercontent.com/shubhomoydas/ad_examples/4f20369/ad_examples/datasets/anomaly/shuttle_1v23567/fullsamples/shuttle_1v23567_1.csv
      hash: sha256:8731299a8d23d8b8f20d590fbef8e80f1347f5225f92e4254ee7bf3508d20746
      unpacked: [shuttle_1v23567.csv.gz]
  yeast:
    - url: https://raw.githubusercontent.com/shubhomoydas/ad_examples/4f20369/ad_examples/datasets/anomaly/yeast/fullsamples/yeast_1.csv
      hash: sha256:39768ad8f3ade8c53712199277627393fb866ba9b0f241a57509f0476c661f92
      unpacked: [yeast.csv.gz]
  # No checksum is known for these; the commit is pinned and the converter counts the rows.
  optdigits:
    - url: https://raw.githubusercontent.com/ojrank/ojrank/68d4911db8a86f9fa8008580a7e1b32a5a85b9fd/DATA/MC/optdigits.csv_wClus
      hash: null
      unpacked: [optdigits.csv.gz]
  segment:
    - url: https://raw.githubusercontent.com/ojrank/ojrank/68d4911db8a86f9fa8008580a7e1b32a5a85b9fd/DATA/MC/segment.csv_wClus
      hash: null
      unpacked: [segment.csv.gz]
  statlog:
    - url: https://raw.githubusercontent.com/ojrank/ojrank/68d4911db8a86f9fa8008580a7e1b32a5a85b9fd/DATA/MC/statlog.csv_wClus
      hash: null
      unpacked: [statlog.csv.gz]
  svmguide:
    - url: https://raw.githubusercontent.com/ojrank/ojrank/68d4911db8a86f9fa8008580a7e1b32a5a85b9fd/DATA/MC/svmguide.csv_wClus
      hash: null
      unpacked: [svmguide.csv.gz]
  vehicle:
    - url: https://raw.githubusercontent.com/ojrank/ojrank/68d4911db8a86f9fa8008580a7e1b32a5a85b9fd/DATA/MC/vehicle.csv_wClus
      hash: null
      unpacked: [vehicle.csv.gz]
  vowels:
    - url: https://raw.githubusercontent.com/ojrank/ojrank/68d4911db8a86f9fa8008580a7e1b32a5a85b9fd/DATA/MC/vowels.csv_wClus
      hash: null
      unpacked: [vowels.csv.gz]
